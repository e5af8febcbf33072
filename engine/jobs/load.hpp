// Reading a run's tours back.
#pragma once

#include "jobs/job.hpp"
#include "ktour/batches.hpp"

namespace ktour {

struct LoadJob {
  std::filesystem::path folder;
  std::optional<int> slice;
  std::function<void(TourArray)> take;
};

// Hands on the tours of the sealed shards, in order. Throws ResourceError at a shard that is missing or damaged.
void run_job(const LoadJob& job, const Control& control);

}  // namespace ktour
