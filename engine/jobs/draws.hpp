#pragma once

#include "jobs/job.hpp"
#include "ktour/batches.hpp"
#include "sample/sample.hpp"

namespace ktour {

// Some of the tours of a sample, from tables that are built already.
struct DrawsJob {
  const Sampler& sampler;
  std::uint64_t seed = 0, first = 0;
  std::size_t count = 0;
};

TourArray run_job(const DrawsJob& job, const Control& control);

}  // namespace ktour
