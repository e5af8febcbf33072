#include "jobs/rank.hpp"

#include <tbb/task_arena.h>

#include "jobs/tour_numbers.hpp"

namespace ktour {

VerifyResult run_job(RankJob job, const Control& control) {
  std::optional<TourNumbers> numbers;
  job.request.allow_repeats = true;
  job.request.on_each = [&](const TourVerdict& verdict) {
    std::optional<mpz_class> number;
    // While it waits for its own tasks, this thread must not take up the reading of further tours.
    tbb::this_task_arena::isolate([&] {
      if (!numbers || numbers->problem() != *verdict.problem) numbers.emplace(*verdict.problem, job.seed, control);
      if (verdict.valid()) number = numbers->number_of(verdict.squares, control);
    });
    job.take(verdict, number);
    return true;
  };
  return verify_paths(job.paths, job.request, control);
}

}  // namespace ktour
