#include "jobs/rank.hpp"

#include <tbb/task_arena.h>

#include "jobs/tour_numbers.hpp"

namespace ktour {

VerifyResult run_job(RankJob job, const Control& control) {
  std::optional<TourNumbers> numbers;
  job.request.allow_repeats = true;
  const auto rank = [&](const TourVerdict& verdict) {
    std::optional<mpz_class> number;
    // While it waits for its own tasks, this thread must not take up the reading of further tours.
    tbb::this_task_arena::isolate([&] {
      if (!numbers || numbers->problem() != *verdict.problem) numbers.emplace(*verdict.problem, job.seed, control);
      if (verdict.valid()) number = numbers->number_of(verdict.squares, control);
    });
    job.take(verdict, number);
  };
  // The check of a run would take an InputError for a fault of the shard that it is reading.
  std::exception_ptr refusal;
  job.request.on_each = [&](const TourVerdict& verdict) {
    try {
      rank(verdict);
    } catch (const InputError&) {
      refusal = std::current_exception();
    }
    return !refusal;
  };
  VerifyResult result = verify_paths(job.paths, job.request, control);
  if (refusal) std::rethrow_exception(refusal);
  return result;
}

}  // namespace ktour
