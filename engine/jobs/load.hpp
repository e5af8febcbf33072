// Reading a run's tours back.
#pragma once

#include "jobs/job.hpp"
#include "ktour/batches.hpp"

namespace ktour {

struct LoadJob {
  std::filesystem::path folder;
  std::optional<int> slice;
  std::function<void(TourArray)> take;
  bool partial = false;  // the run may have work left
};

// Hands on the tours of the sealed shards, in order. Throws InputError for a run that is not complete, and
// ResourceError at a shard that is missing or damaged.
void run_job(const LoadJob& job, const Control& control);

}  // namespace ktour
