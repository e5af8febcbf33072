#pragma once

#include "estimate/estimate.hpp"
#include "jobs/job.hpp"

namespace ktour {

struct EstimateJob {
  Problem problem;
  std::uint64_t seed = 0;
  std::optional<double> seconds;  // its budget
};

struct EstimateResult {
  Estimate estimate;
  bool has_no_tour = false;  // by a proof

  // What listing all the tours would take. The time is unknown if a short trial found no tour.
  std::optional<long double> listing_seconds;
  long double text_bytes = 0, npy_bytes = 0;
};

EstimateResult run_job(const EstimateJob& job, const Control& control);

// A quick estimate of the problem's tours, for progress and warnings; nothing if it is unreliable, or no one listens.
std::optional<double> rough_count(const Problem& problem, const Control& control);

}  // namespace ktour
