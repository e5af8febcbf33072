#include "cli/jobs.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include "cli/console.hpp"

namespace ktour::cli {
namespace {

void require_out(const Options& options, bool is_given, std::string_view option) {
  if (is_given && !options.out) throw InputError(fmt::format("{} needs a folder: add --out DIR", option));
}

// The room where the tours go; nothing for a pipe or a device.
std::optional<double> free_bytes(const RunFolder* run) {
  struct statvfs disk {};
  struct stat output {};
  const bool known = run != nullptr ? statvfs(run->paths().folder.c_str(), &disk) == 0
                                    : fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode) &&
                                          fstatvfs(STDOUT_FILENO, &disk) == 0;
  if (!known) return std::nullopt;
  return static_cast<double>(disk.f_bavail) * static_cast<double>(disk.f_frsize);
}

}  // namespace

RunSpec job_from(std::string_view command, const Options& options) {
  require_out(options, options.slice.has_value(), "--slice");
  require_out(options, options.shard_size.has_value(), "--shard-size");
  require_out(options, options.checkpoint_seconds.has_value(), "--checkpoint-every");
  require_out(options, options.format == Format::npy, "--format npy");
  if (options.slice && !options.slice->of) {
    throw InputError(fmt::format("--slice '{0}': say of how many, such as --slice {0}/100", options.slice->number));
  }
  if (options.zstd && !options.out && isatty(STDOUT_FILENO) != 0) {
    throw InputError("--zstd is not for a terminal: send stdout to a file or a pipe, or add --out DIR");
  }
  RunSpec job{std::string(command), problem_from(options), options.seed, options.format.value_or(Format::moves),
              options.zstd};
  require_searchable(job.problem.board);
  job.shard_size = options.shard_size.value_or(job.shard_size);
  job.slices = options.slice ? *options.slice->of : 0;
  job.depth = options.depth;
  return job;
}

bool answers_at_once(const Options& options) {
  if (!options.board || is_searchable(*options.board) || options.out || options.by_start || options.zstd) return false;
  const Problem problem = problem_from(options);
  if (!find_obstacle(problem)) return false;
  explain_no_tours(problem);
  return true;
}

RunFolder::Request request_for(const RunSpec& job, const Options& options) {
  RunFolder::Request request{*options.out, job, options.slice ? options.slice->number : 1,
                             options.limit.value_or(kNoLimit)};
  request.checkpoint_seconds = options.checkpoint_seconds.value_or(request.checkpoint_seconds);
  return request;
}

std::unique_ptr<SearchSource> open_search(const RunSpec& job, const Options& options, const Control& control,
                                          std::optional<RunFolder>& run) {
  std::unique_ptr<SearchSource> source;
  if (options.out) {
    RunFolder::Request request = request_for(job, options);
    request.make_plan = SearchSource::plan_maker(job, control);
    source = std::make_unique<SearchSource>(run.emplace(request));
  } else {
    source = std::make_unique<SearchSource>(job, control);
  }
  const Plan& plan = source->plan();
  detail("the tree is split at depth {} into {}, each standing for {}", plan.depth, counted(plan.size, "subtree"),
         counted(plan.symmetries.size(), "image"));
  return source;
}

std::string slice_words(const Options& options) {
  return options.slice ? fmt::format("slice {} of {} of ", options.slice->number, *options.slice->of) : "";
}

std::string resource_words() {
  return fmt::format("{}, {}", counted(tbb::this_task_arena::max_concurrency(), "thread"), name_of(active_isa()));
}

void announce_bytes(const RunSpec& job, const Options& options, const RunFolder* run, double tours, bool about) {
  constexpr double kZstdShrinks = 8;  // about so for listed tours; samples shrink less
  const double left = std::max(0.0, tours - (run != nullptr ? run->checkpoint().tours.get_d() : 0));
  const double bytes = left * static_cast<double>(Encoder(job.problem.board, job.format).bytes_per_tour());
  note("writing {}{}{} as {} to {}", about ? "about " : "", in_bytes(bytes), job.zstd ? " (before zstd)" : "",
       name_of(job.format), options.out ? options.out->string() : "stdout");
  if (const auto room = free_bytes(run); room && bytes / (job.zstd ? kZstdShrinks : 1) > *room) {
    warn("warning: that will not fit: {} are free there. Give a lower --limit, or use --format npy or --zstd",
         in_bytes(*room));
  }
}

std::uint64_t write_tours(const RunSpec& job, const Options& options, RunFolder* run, TourSource& source,
                          const Control& control) {
  const Stopwatch stopwatch;
  std::uint64_t tours = 0;
  std::string where;
  if (run == nullptr) {
    tours = run_to_stream(job, options.limit.value_or(kNoLimit), source, write_stdout, control);
  } else {
    const Checkpoint& checkpoint = run->checkpoint();
    if (run->resumed() && !checkpoint.complete())
      note("carrying on after {}", counted(checkpoint.tours.get_ui(), "tour"));
    run_to_folder(*run, source, control);
    tours = checkpoint.tours.get_ui();
    where = fmt::format(" in {} in {}", counted(checkpoint.shards.sealed, "shard"), run->paths().folder.string());
  }
  note("{}{}, {}: {}{}; {}", counted(tours, "tour"), where, in_time(stopwatch.seconds()), slice_words(options),
       describe(job.problem), describe_convention(job.problem));
  return tours;
}

void explain_no_tours(const Problem& problem) {
  warn("there is no such tour: {}", find_obstacle(problem).value_or("every possibility was tried"));
}

std::string grid_of_counts(const Board& board, const std::vector<mpz_class>& counts) {
  std::size_t width = 1;
  for (const mpz_class& count : counts) width = std::max(width, count.get_str().size());
  std::string grid;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    grid += fmt::format("{:>{}}{}", board.is_hole(cell) ? "#" : counts.at(cell).get_str(), width,
                        board.col(cell) + 1 == board.cols() ? '\n' : ' ');
  }
  return grid;
}

}  // namespace ktour::cli
