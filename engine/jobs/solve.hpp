#pragma once

#include "construct/solution.hpp"
#include "jobs/job.hpp"

namespace ktour {

struct Extreme {
  Statistic statistic;
  bool is_greatest = false;
};

struct SolveJob {
  Problem problem;
  std::uint64_t seed = 0;
  std::optional<MoveOrder> move_order;
  Method method = Method::automatic;
  std::optional<Extreme> extreme = {};
};

Solution run_job(const SolveJob& job, const Control& control);

}  // namespace ktour
