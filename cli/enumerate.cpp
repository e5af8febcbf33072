#include "cli/console.hpp"
#include "cli/jobs.hpp"

namespace ktour::cli {
namespace {

// Plain backtracking has one order, so it has one thread.
std::uint64_t write_in_move_order(const RunSpec& job, const Options& options, const Control& control) {
  if (options.out) throw InputError("--move-order writes to stdout only; leave out --out, or send stdout to a file");
  if (options.depth) throw InputError("--move-order does not split the tree; leave out --depth");
  note("listing {} in the order of plain backtracking", describe(job.problem));
  MoveOrderSource source(job.problem, *options.move_order);
  return write_tours(job, options, nullptr, source, control);
}

std::uint64_t write_by_search(const RunSpec& job, const Options& options, const Control& control) {
  std::optional<RunFolder> run;
  const auto source = open_search(job, options, control, run);
  const std::uint64_t quota = run ? run->checkpoint().quota : options.limit.value_or(kNoLimit);
  if (!source->exhausted() && !(run && run->checkpoint().complete())) {
    note("listing {}{} by search ({})", slice_words(options), describe(job.problem), resource_words());
    constexpr std::uint64_t kBrief = 1'000'000;
    const std::optional<double> all = quota > kBrief ? rough_count(job.problem, control) : std::nullopt;
    if (all) source->expect(*all);
    const double share = all ? *all / std::max(1, job.slices) : std::numeric_limits<double>::infinity();
    if (const auto most = static_cast<double>(quota); all || quota != kNoLimit) {
      const bool ends_sooner = share < most || quota == kNoLimit;
      announce_bytes(job, options, run ? &*run : nullptr, ends_sooner ? share : most, ends_sooner);
    }
  }
  return write_tours(job, options, run ? &*run : nullptr, *source, control);
}

}  // namespace

Exit run_enumerate(const Options& options, const Control& control) {
  if (answers_at_once(options)) return Exit::done;
  const RunSpec job = job_from("enumerate", options);
  const std::uint64_t tours =
      options.move_order ? write_in_move_order(job, options, control) : write_by_search(job, options, control);
  if (tours == 0 && options.limit != 0 && (!options.slice || find_obstacle(job.problem))) explain_no_tours(job.problem);
  return Exit::done;
}

}  // namespace ktour::cli
