#pragma once

#include <gmpxx.h>

#include "jobs/job.hpp"
#include "ktour/batches.hpp"
#include "sample/sample.hpp"

namespace ktour {

// Some of the tours of a sample, from tables that are built already: draws number first, first + stride, and so on.
struct DrawsJob {
  const Sampler& sampler;
  std::uint64_t seed = 0;
  mpz_class first;
  std::size_t count = 0, stride = 1;
};

std::vector<Tour> draws_of(DrawsJob job, const Control& control);  // on this thread
TourArray run_job(const DrawsJob& job, const Control& control);

// An array that is yet to be filled. Throws ResourceError if it would pass the cap.
TourArray array_for(const Board& board, std::size_t tours, const Control& control);
void put_row(const TourArray& array, std::size_t row, const Tour& tour);

}  // namespace ktour
