// The inside of a FrontierCount, which counting and saving share.
#pragma once

#include <optional>
#include <vector>

#include "frontier/count.hpp"
#include "frontier/pass.hpp"
#include "frontier/portions.hpp"

namespace ktour {

struct FrontierCount::State {
  State(const Problem& problem, FrontierOptions options);

  // Sets the memory aside, unless that is done.
  void open_workshop(const Control& control);
  void begin_pass(frontier::PassState done_so_far);
  void finish_pass();
  void split_pass(const Control& control);
  [[noreturn]] void refuse(std::uint64_t cap, double budget, double least_bytes) const;

  frontier::Graph graph;
  Isa isa;
  frontier::Plan plan;
  std::vector<frontier::Portion> pending;  // the passes still to do, the current one last
  FrontierResult result;
  double share_of_pass = 0;
  std::optional<frontier::Workshop> workshop;
  std::optional<frontier::Pass> pass;
};

}  // namespace ktour
