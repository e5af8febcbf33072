#pragma once

#include "jobs/job.hpp"
#include "ktour/batches.hpp"

namespace ktour {

// The statistic of each tour of an array.
struct ScoringJob {
  const TourArray& tours;
  Problem problem;  // only its board, its weights and whether it is closed matter
  Statistic statistic;
};

// Throws InputError for a row that is no tour.
std::vector<Score> run_job(const ScoringJob& job, const Control& control);

}  // namespace ktour
