// One question about many prefixes. They are answered in parallel, and the answers are given in order, one at a time.
// A prefix that is no path, or that contradicts the problem's pins, has no tour.
#pragma once

#include "jobs/count.hpp"
#include "jobs/solve.hpp"

namespace ktour {

struct SolvePrefixesJob {
  SolveJob each;
  std::span<const Tour> prefixes;
  std::function<void(const Tour&)> answer;  // empty where there is no tour
};

struct CountPrefixesJob {
  CountJob each;
  std::span<const Tour> prefixes;
  std::function<void(const mpz_class&)> answer;
};

void run_job(const SolvePrefixesJob& job, const Control& control);
void run_job(const CountPrefixesJob& job, const Control& control);

}  // namespace ktour
