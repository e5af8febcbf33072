#include <tbb/task_arena.h>

#include "cli/console.hpp"
#include "cli/counting.hpp"
#include "cli/json.hpp"

namespace ktour::cli {
namespace {

RunSpec count_job(const Options& options) {
  RunSpec job = job_from("count", options);
  const Problem& problem = job.problem;
  if (options.by_start) {
    if (problem.start() || problem.undirected || problem.classes) {
      throw InputError(
          "--by-start tries every start, so it cannot be used with --start, --prefix, a clue for step 1, "
          "--undirected or --classes");
    }
    job.options["by-start"] = "";
  }
  if (options.cross_check) {
    if (options.slice) throw InputError("--cross-check compares whole counts, so it cannot be used with --slice");
    job.options["cross-check"] = "";
  }
  return job;
}

// All that is needed to pose the problem again.
Json definition_of(const Problem& problem) {
  const Board& board = problem.board;
  Json holes = Json::array(), steps = Json::object();
  for (const Square hole : board.holes()) holes.push_back(square_name(board, hole));
  for (const auto& [step, square] : problem.pins) steps[std::to_string(step + 1)] = square_name(board, square);
  return {{"rows", board.rows()}, {"columns", board.cols()},  {"holes", holes},
          {"steps", steps},       {"closed", problem.closed}, {"strict_warnsdorff", problem.strict_warnsdorff}};
}

Json record_of(const Counted& tally, const Problem& problem, const Options& options, double seconds) {
  Json record{{options.slice ? "slice_count" : "count", tally.tours.get_str()},
              {"problem", describe(problem)},
              {"definition", definition_of(problem)},
              {"convention", convention_name(problem)},
              {"method", tally.method},
              {"way", tally.way}};
  if (options.cross_check) record["cross_checked_by"] = tally.checked_by;
  for (const auto& [name, figure] : tally.work) {
    record[name] = name == "depth" || name == "passes" ? Json(figure) : Json(std::to_string(figure));
  }
  record["seconds"] = seconds;
  record["threads"] = tbb::this_task_arena::max_concurrency();
  const std::uint64_t peak = peak_resident_bytes();
  record["peak_memory_bytes"] = peak > 0 ? Json(peak) : Json();
  record["version"] = version();
  add_by_start(record, problem.board, tally.by_start);
  return record;
}

}  // namespace

Exit run_count(const Options& options, const Control& control) {
  if (options.estimate) return run_estimate(options, control);
  const Stopwatch stopwatch;
  if (answers_at_once(options)) {
    write_stdout(options.json ? "{\"count\":\"0\"}\n" : "0\n");
    return Exit::done;
  }
  RunSpec job = count_job(options);
  const Problem& problem = job.problem;
  std::optional<FrontierCount> frontier = choose_method(job, options, control);
  job.options["method"] = frontier ? "frontier" : "search";
  Counted tally = frontier ? count_by_frontier(std::move(*frontier), job, options, control)
                           : count_by_search(job, options, control);
  if (options.cross_check && tally.checked_by.empty()) cross_check(tally, job, control);

  if (options.json) {
    write_stdout(text_of(record_of(tally, problem, options, stopwatch.seconds())) + "\n");
  } else if (!options.slice) {
    write_stdout(options.by_start ? grid_of_counts(problem.board, tally.by_start) : tally.tours.get_str() + "\n");
  }
  if (options.cross_check) note("cross-check passed: {} agrees with {}", tally.way, tally.checked_by);
  for (const auto& [name, figure] : tally.work) detail("{}: {}", name, with_commas(figure));
  note("counted {} by {} in {}: {}{}; {}", with_commas(tally.tours.get_str()), tally.method,
       in_time(stopwatch.seconds()), slice_words(options), describe(problem), describe_convention(problem));
  if (tally.tours == 0 && !options.slice) explain_no_tours(problem);
  return Exit::done;
}

}  // namespace ktour::cli
