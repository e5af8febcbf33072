// `ktour enumerate`, `ktour sample` and `ktour solve`.
#include "jobs/listing.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/forecast.hpp"
#include "cli/prefixes.hpp"

namespace ktour::cli {
namespace {

// Nothing for a pipe or a device.
std::optional<double> free_bytes_at_stdout() {
  struct stat output {};
  struct statvfs disk {};
  if (fstat(STDOUT_FILENO, &output) != 0 || !S_ISREG(output.st_mode) || fstatvfs(STDOUT_FILENO, &disk) != 0) return {};
  return static_cast<double>(disk.f_bavail) * static_cast<double>(disk.f_frsize);
}

TourOutput output_of(const Options& options) {
  const bool to_terminal = !options.out && !options.dry_run && isatty(STDOUT_FILENO) != 0;
  if (options.zstd && to_terminal) {
    throw InputError("--zstd is not for a terminal: send stdout to a file or a pipe, or add --out DIR");
  }
  if (options.format == Format::raw && to_terminal) {
    throw InputError("--format raw is not for a terminal: send stdout to a file or a pipe");
  }
  return {options.limit,         options.format.value_or(Format::moves), options.zstd, options.storage(), write_stdout,
          free_bytes_at_stdout()};
}

// Prints the forecast in place of the job, if that is asked for.
template <class Job>
bool runs_dry(const Job& job, const Options& options, const Control& control) {
  if (options.json && !options.dry_run) throw InputError("--json is for --dry-run here; for tours, use --format jsonl");
  if (options.dry_run) print_forecast(forecast_of(job, control), options.json);
  return options.dry_run;
}

}  // namespace

Exit run_enumerate(const Options& options, const Control& control) {
  const EnumerateJob job{problem_from(options), options.seed,  output_of(options),
                         options.method,        options.depth, options.move_order};
  if (!runs_dry(job, options, control)) run_job(job, control);
  return Exit::done;
}

Exit run_sample(const Options& options, const Control& control) {
  const SampleJob job{problem_from(options), options.seed, output_of(options), options.distinct, options.any_start};
  if (runs_dry(job, options, control)) return Exit::done;
  return run_job(job, control) ? Exit::done : Exit::no;
}

Exit run_solve(const Options& options, const Control& control) {
  const Format format = options.format ? output_of(options).format : Format::grid;
  if (format == Format::npy) {
    throw InputError("--format npy needs --out, which solve does not have; --format csv or raw gives the same numbers");
  }
  const SolveJob job{problem_from(options), options.seed, options.move_order};
  if (takes_prefixes(options)) return answer_prefixes(job, options, control);
  const Solution solution = run_job(job, control);
  if (!solution.found()) {
    warn("there are no {}: {}", describe(job.problem), solution.reason);
    return Exit::no;
  }
  write_tour(job.problem.board, solution.tour, format, write_stdout);
  return Exit::done;
}

}  // namespace ktour::cli
