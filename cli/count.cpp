// The commands that may print a count: `ktour count`, `ktour resume` and `ktour merge`.
#include <unistd.h>

#include <cmath>

#include "board/problem_options.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/forecast.hpp"
#include "cli/json.hpp"
#include "cli/series.hpp"
#include "jobs/count.hpp"
#include "jobs/runs.hpp"

namespace ktour::cli {
namespace {

// The bare number, or a number for each square, laid out as the board or beside the names of a graph's vertices.
std::string as_text(const Board& board, const mpz_class& tours, const std::vector<mpz_class>& by_start) {
  if (by_start.empty()) return tours.get_str() + "\n";
  if (board.is_graph()) {
    std::string lines;
    for (Square vertex = 0; vertex < board.cells(); ++vertex)
      lines += fmt::format("{} {}\n", square_name(board, vertex), by_start.at(vertex).get_str());
    return lines;
  }
  std::size_t width = 1;
  for (const mpz_class& count : by_start) width = std::max(width, count.get_str().size());
  std::string grid;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    grid += fmt::format("{:>{}}{}", board.is_hole(cell) ? "#" : by_start.at(cell).get_str(), width,
                        board.col(cell) + 1 == board.cols() ? '\n' : ' ');
  }
  return grid;
}

void add_checks(Json& record, const CountChecks& checks) {
  for (const auto& [name, finding] : checks) record["checks"][name] = with_flags(finding);
}

void add_by_start(Json& record, const Board& board, const std::vector<mpz_class>& by_start) {
  if (!by_start.empty()) record["by_start_convention"] = "directed";
  for (Square cell = 0; cell < std::ssize(by_start); ++cell) {
    if (!board.is_hole(cell)) record["by_start"][square_name(board, cell)] = by_start[cell].get_str();
  }
}

// A terminal also gets a bar for each value.
std::string as_text(const Census& census) {
  constexpr double kLongestBar = 50;
  std::size_t value_width = 0;
  std::uint64_t most = 0;
  for (const auto& [value, tours] : census.tours_by_value) {
    value_width = std::max(value_width, std::to_string(value).size());
    most = std::max(most, tours);
  }
  const bool has_bars = isatty(STDOUT_FILENO) != 0;
  std::string lines;
  for (const auto& [value, tours] : census.tours_by_value) {
    const auto bar =
        static_cast<std::size_t>(std::ceil(kLongestBar * static_cast<double>(tours) / static_cast<double>(most)));
    lines += has_bars ? fmt::format("{:>{}} {:>{}} {:#<{}}\n", value, value_width, tours, std::to_string(most).size(),
                                    "", bar)
                      : fmt::format("{} {}\n", value, tours);
  }
  return lines;
}

void add_census(Json& record, const Board& board, const Statistic& by, const Census& census, bool is_total_checked) {
  record["statistic"] = name_of(by);
  record["by"] = Json::array();
  for (const auto& [value, tours] : census.tours_by_value)
    record["by"].push_back({{"value", value}, {"tours", std::to_string(tours)}});
  for (const auto& [key, tour] : {std::pair{"least", &census.least}, {"greatest", &census.greatest}}) {
    record[key] = nullptr;
    for (const Square square : *tour) record[key].push_back(square_name(board, square));
  }
  record["total_checked"] = is_total_checked;
}

// A condition of a problem as JSON, with its squares by name.
struct NamedCondition {
  const Board& board;

  Json operator()(bool is_on) const { return is_on; }
  Json operator()(const Board& /*whole*/) const { return {}; }
  Json operator()(const std::optional<Symmetry>& symmetry) const {
    return symmetry ? Json(name_of(*symmetry)) : Json();
  }
  Json operator()(const ScoreConditions& where) const { return where.empty() ? Json() : Json(name_of(where)); }
  Json operator()(const std::optional<MoveWeights>& weights) const {
    if (!weights) return {};
    Json moves = Json::object();
    for (const auto& [move, weight] : *weights) moves[with_flags(move_name(board, move))] = weight;
    return moves;
  }
  Json operator()(const Pins& pins) const {
    Json steps = Json::object();
    for (const auto& [step, square] : pins) steps[std::to_string(step + 1)] = square_name(board, square);
    return steps;
  }
  Json operator()(const std::set<Edge>& moves) const {
    Json names = Json::array();
    for (const Edge& move : moves) names.push_back(with_flags(move_name(board, move)));
    return names;
  }
};

// All that is needed to pose the problem again, but for what its `convention` says.
Json definition_of(const Problem& problem) {
  const Board& board = problem.board;
  const NamedCondition named{board};
  Json holes = Json::array();
  for (const Square hole : board.holes()) holes.push_back(square_name(board, hole));
  Json definition{{"rows", board.rows()}, {"columns", board.cols()}, {"holes", holes}, {"steps", named(problem.pins)}};
  for (const ProblemOption& option : problem_options()) {
    if (!option.has_own_field() || abilities::kConventions.has(option.feature.value())) continue;
    definition[option.key()] = std::visit([&](auto field) { return named(problem.*field); }, option.kept_in);
  }
  if (board.is_graph()) {
    definition["graph"] = {{"vertices", board.vertex_names()}, {"edges", board.edges()}};
  } else {
    definition["piece"] = name_of(board.piece());
    definition["wrap"] = name_of(board.wrap());
  }
  return definition;
}

void print_count(const CountJob& job, const CountResult& result, bool json, double seconds) {
  const Problem& problem = job.problem;
  if (!json && job.storage.slice) return;
  if (!json)
    return write_stdout(result.census ? as_text(*result.census)
                                      : as_text(problem.board, result.tours, result.by_start));
  Json record{{job.storage.slice ? "slice_count" : "count", result.tours.get_str()},
              {"problem", with_flags(describe(problem))},
              {"definition", definition_of(problem)},
              {"convention", convention_name(problem)},
              {"method", name_of(result.method)},
              {"way", result.way}};
  if (result.fraction != 0) record["fraction"] = result.fraction.get_str();
  if (job.cross_check) record["cross_checked_by"] = result.checked_by;
  add_checks(record, result.checks);
  for (const auto& [name, figure] : result.work) {
    record[name] = name == "depth" || name == "passes" ? Json(figure) : Json(std::to_string(figure));
  }
  record["seconds"] = seconds;
  record["threads"] = pool_threads();
  const std::uint64_t peak = peak_resident_bytes();
  record["peak_memory_bytes"] = peak > 0 ? Json(peak) : Json();
  record["version"] = version();
  add_by_start(record, problem.board, result.by_start);
  if (job.by) add_census(record, problem.board, *job.by, result.census.value(), result.is_total_checked);
  write_stdout(text_of(record) + "\n");
}

Json record_of(const MergeResult& result) {
  Json record{{"complete", result.whole()},
              {"problem", with_flags(describe(result.problem))},
              {"convention", convention_name(result.problem)},
              {"slices", result.slices},
              {"parts", Json::array()}};
  for (const SlicePart& part : result.parts) {
    Json& entry = record["parts"].emplace_back(Json{{"slice", part.slice}, {"count", part.tours.get_str()}});
    if (part.fraction != 0) entry["fraction"] = part.fraction.get_str();
    entry["seconds"] = part.seconds;
  }
  if (result.whole()) {
    record["count"] = result.tours.get_str();
    add_checks(record, result.checks);
    add_by_start(record, result.problem.board, result.by_start);
    if (result.by) add_census(record, result.problem.board, *result.by, result.census, result.is_total_checked);
    return record;
  }
  record["rerun"] = as_ranges(result.rerun);
  record["faults"] = Json::array();
  for (const std::string& fault : result.faults) record["faults"].push_back(with_flags(fault));
  if (result.next_limit) record["next_limit"] = std::to_string(*result.next_limit);
  return record;
}

}  // namespace

Exit run_count(const Options& options, const Control& control) {
  if (options.by) {
    refuse_with("‹by›", {{options.estimate, "estimate"},
                         {options.graphs.has_value(), "graphs"},
                         {options.prefixes.has_value(), "prefixes"}});
  }
  if (options.by && options.problem.range())
    throw InputError("‹by› cannot be used with a range of boards; give one ‹board›");
  CountJob job{.seed = options.seed,
               .storage = options.storage(),
               .method = options.method,
               .depth = options.depth,
               .by_start = options.by_start,
               .cross_check = options.cross_check,
               .by = options.by};
  if (takes_series(options) || options.problem.range()) return count_series(job, options, control);
  if (options.estimate && options.dry_run)
    throw InputError("‹dry-run› cannot be used with ‹estimate›, which is a forecast itself");
  if (options.estimate) return run_estimate(options, control);
  const Stopwatch stopwatch;
  job.problem = options.problem.measuring(options.by).read(control);
  if (options.dry_run) {
    print_forecast(dry_run(job, control), options.json);
    return Exit::done;
  }
  const CountResult result = run_job(job, control);
  print_count(job, result, options.json, stopwatch.seconds());
  return Exit::done;
}

Exit run_resume(const Options& options, const Control& control) {
  const Stopwatch stopwatch;
  if (options.json && status_of(options.operand()).command != "count") {
    throw InputError("--json is for a count; `ktour status --json` describes any run");
  }
  ResumeJob job{options.storage(), options.limit};
  job.storage.folder = options.operand();
  const ResumeResult result = run_job(job, control);
  if (result.count) print_count(result.count->first, result.count->second, options.json, stopwatch.seconds());
  if (options.json && !result.count) warn("--json has no effect here: `ktour merge --json` prints the total");
  return result.has_no_tour_to_sample ? Exit::no : Exit::done;
}

Exit run_merge(const Options& options, const Control& control) {
  const MergeResult result = run_job(MergeJob{options.operand(), options.shards_moved, options.cross_check}, control);
  if (options.json) {
    write_stdout(text_of(record_of(result)) + "\n");
  } else if (result.whole()) {
    write_stdout(result.by ? as_text(result.census) : as_text(result.problem.board, result.tours, result.by_start));
  }
  return result.whole() ? Exit::done : Exit::no;
}

}  // namespace ktour::cli
