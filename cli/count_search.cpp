// A count by search from the command line, with or without a folder.
#include "cli/console.hpp"
#include "cli/counting.hpp"

namespace ktour::cli {
namespace {

// From any of its squares, a cycle runs in two directions.
std::vector<mpz_class> tours_by_start(const Problem& problem, const WorkQueue& work_queue) {
  std::vector<mpz_class> counts(work_queue.tours_by_start().begin(), work_queue.tours_by_start().end());
  if (problem.counts_cycles()) counts.assign(counts.size(), mpz_class(work_queue.tours()) * 2);
  return counts;
}

}  // namespace

Counted count_by_search(const RunSpec& job, const Options& options, const Control& control) {
  std::optional<RunFolder> run;
  const auto source = open_search(job, options, control, run);
  if (!source->exhausted() && !(run && run->checkpoint().complete())) {
    note("counting {}{} by search ({})", slice_words(options), describe(job.problem), resource_words());
    if (const auto tours = rough_count(job.problem, control)) source->expect(*tours);
  }
  const WorkQueue& work_queue = source->work_queue();
  if (run) {
    run_to_folder(*run, *source, control, [&](Checkpoint& checkpoint) {
      if (is_by_start(job)) checkpoint.by_start = tours_by_start(job.problem, work_queue);
      checkpoint.facts["nodes"] = std::to_string(work_queue.nodes());
    });
  } else {
    run_to_stream(job, kNoLimit, *source, {}, control);
  }
  return {work_queue.tours(),
          is_by_start(job) ? tours_by_start(job.problem, work_queue) : std::vector<mpz_class>(),
          "search",
          "search",
          {{"nodes", work_queue.nodes()}, {"depth", source->plan().depth}}};
}

}  // namespace ktour::cli
