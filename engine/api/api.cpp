// The public interface, in terms of the engine.
#include "construct/construct.hpp"
#include "jobs/jobs.hpp"
#include "ktour/ktour.hpp"

namespace ktour {
namespace {

Problem board_of(const ProblemSpec& spec) {
  return spec.map.empty() ? Problem{Board(spec.rows, spec.columns)} : parse_map(spec.map);
}

Problem problem_of(const ProblemSpec& spec) {
  Problem problem = board_of(spec);
  for (const int square : spec.prefix) require_square(problem.board, square);
  problem.pin_prefix(spec.prefix);
  if (spec.start) problem.pin_start(*spec.start);
  if (spec.end) problem.pin_end(*spec.end);
  problem.closed = spec.closed;
  problem.undirected = spec.undirected;
  problem.classes = spec.classes;
  problem.strict_warnsdorff = spec.strict_warnsdorff;
  problem.validate();
  return problem;
}

// Tours reach a callback as the rows of an npy array, the quickest form to write and to read.
RunSpec job_of(std::string command, const ProblemSpec& spec, const Settings& settings) {
  RunSpec job{std::move(command), problem_of(spec), settings.seed, Format::npy};
  require_searchable(job.problem.board);
  return job;
}

template <class Work>
auto in_pool(const Settings& settings, const Work& work) {
  if (settings.threads < 0) throw InputError("threads must be 0, for all CPUs, or more");
  Control control{settings.cancel, {}, settings.memory > 0 ? settings.memory : default_memory_cap()};
  control.on_progress = [&](const Progress& progress) {
    if (settings.progress && progress.share) settings.progress(*progress.share);
  };
  decltype(work(control)) result{};
  run_in_pool(settings.threads > 0 ? settings.threads : available_cpus(), [&] { result = work(control); });
  return result;
}

std::uint64_t deliver(const RunSpec& job, std::uint64_t limit, TourSource& source, const TourCallback& callback,
                      const Control& control) {
  struct Enough {};
  const int item_size = npy_item_size(job.problem.board);
  Tour tour(job.problem.length());
  std::uint64_t delivered = 0;
  bool wants_more = true;
  const auto unpack = [&](std::string_view rows) {
    for (const char* byte = rows.data(); wants_more && byte != rows.data() + rows.size(); ++delivered) {
      for (Square& square : tour) {
        square = 0;
        for (int i = 0; i < item_size; ++i) square |= static_cast<unsigned char>(*byte++) << (8 * i);
      }
      wants_more = callback(tour);
    }
    if (!wants_more) throw Enough{};
  };
  try {
    return run_to_stream(job, limit, source, unpack, control);
  } catch (const Enough&) {
    return delivered;
  }
}

void expect_tours(SearchSource& source, const RunSpec& job, const Settings& settings) {
  if (const auto tours = settings.progress ? rough_count(job.problem, {}) : std::nullopt) source.expect(*tours);
}

}  // namespace

int ProblemSpec::square(std::string_view name) const { return parse_square(board_of(*this).board, name); }

std::string ProblemSpec::name(int square) const {
  const Board board = board_of(*this).board;
  require_square(board, square);
  return square_name(board, square);
}

Answer solve(const ProblemSpec& problem, const Settings& settings) {
  return in_pool(settings, [&](const Control& control) {
    Solution solution = solve(problem_of(problem), settings.seed, control);
    return Answer{std::move(solution.tour), std::move(solution.reason)};
  });
}

std::string count(const ProblemSpec& problem, const Settings& settings) {
  const RunSpec job = job_of("count", problem, settings);
  return in_pool(settings, [&](const Control& control) {
    if (std::optional<FrontierCount> frontier = choose_faster_method(job, settings.memory > 0, control)) {
      while (!frontier->work(control)) continue;
      return frontier->result().count.get_str();
    }
    SearchSource source(job, control);
    expect_tours(source, job, settings);
    run_to_stream(job, kNoLimit, source, {}, control);
    return std::to_string(source.tours_counted());
  });
}

std::uint64_t enumerate(const ProblemSpec& problem, const TourCallback& callback, const Settings& settings) {
  const RunSpec job = job_of("enumerate", problem, settings);
  return in_pool(settings, [&](const Control& control) {
    SearchSource source(job, control);
    expect_tours(source, job, settings);
    return deliver(job, kNoLimit, source, callback, control);
  });
}

std::uint64_t sample(const ProblemSpec& problem, std::uint64_t draws, const TourCallback& callback,
                     const Settings& settings) {
  const RunSpec job = job_of("sample", problem, settings);
  return in_pool(settings, [&](const Control& control) {
    SampleSource source(job, 1, draws, control);
    return draws == 0 || source.prepare().why_no_tour() ? 0 : deliver(job, draws, source, callback, control);
  });
}

}  // namespace ktour
