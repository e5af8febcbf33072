// `ktour enumerate` and `ktour sample`.
#include "jobs/listing.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/forecast.hpp"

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
  if (!options.out && !options.dry_run) refuse_bytes_for_terminal(options);
  return {options.limit,          options.format.value_or(Format::moves),
          options.zstd,           options.storage(),
          write_stdout,           free_bytes_at_stdout(),
          mpz_class(options.skip)};
}

// Prints the forecast in place of the job, if that is asked for.
template <class Job>
bool runs_dry(const Job& job, const Options& options, const Control& control) {
  if (options.json && !options.dry_run) throw InputError("--json is for --dry-run here; for tours, use --format jsonl");
  if (options.dry_run) print_forecast(dry_run(job, control), options.json);
  return options.dry_run;
}

}  // namespace

void refuse_bytes_for_terminal(const Options& options) {
  if (isatty(STDOUT_FILENO) == 0) return;
  if (options.zstd) throw InputError("--zstd is not for a terminal: send stdout to a file or a pipe, or add --out DIR");
  if (options.format == Format::raw) {
    throw InputError("--format raw is not for a terminal: send stdout to a file or a pipe");
  }
}

Exit run_enumerate(const Options& options, const Control& control) {
  const EnumerateJob job{.problem = options.problem.read(control),
                         .seed = options.seed,
                         .output = output_of(options),
                         .method = options.method,
                         .depth = options.depth,
                         .move_order = options.move_order};
  if (options.has_seed && job.move_order) note("--seed has no effect here: --move-order leaves no tie to break");
  if (!runs_dry(job, options, control)) run_job(job, control);
  return Exit::done;
}

Exit run_sample(const Options& options, const Control& control) {
  const SampleJob job{.problem = options.problem.read(control),
                      .seed = options.seed,
                      .output = output_of(options),
                      .distinct = options.distinct,
                      .any_start = options.any_start};
  if (runs_dry(job, options, control)) return Exit::done;
  return run_job(job, control) ? Exit::done : Exit::no;
}

}  // namespace ktour::cli
