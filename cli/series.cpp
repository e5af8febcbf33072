#include "cli/series.hpp"

#include "cli/console.hpp"
#include "cli/json.hpp"
#include "import/prefix_reader.hpp"
#include "import/reading.hpp"
#include "jobs/series.hpp"

namespace ktour::cli {
namespace {

std::vector<Tour> prefixes_of(const Options& options, const Board& board, const Control& control) {
  InputFormat format = InputFormat::squares;
  if (const auto& text = options.input_format) {
    blaming("input-format", *text, [&] {
      format = parse_input_format(*text);
      if (format != InputFormat::indexes && format != InputFormat::squares && name_of(format) != "auto") {
        throw InputError("--prefixes are read as squares or as indexes");
      }
    });
  }
  const std::filesystem::path& path = options.prefixes.value();
  return blaming("prefixes", path.native(), [&] {
    return read_prefixes(file_source(path, control), board, format == InputFormat::indexes, control);
  });
}

void with_series(const Options& options, const Control& control, const std::function<void(ProblemSeries)>& answer) {
  if (options.graphs) return answer(graph_series(options.problem, file_source(*options.graphs, control), control));
  const Problem problem = options.problem.read(control);
  const std::vector<Tour> prefixes = prefixes_of(options, problem.board, control);
  answer(prefix_series(problem, prefixes));
}

Exit count_range(const CountJob& each, const Options& options, const Control& control) {
  refuse_with("a range of boards", {{options.prefixes.has_value(), "prefixes"},
                                    {options.graphs.has_value(), "graphs"},
                                    {options.estimate, "estimate"},
                                    {options.dry_run, "dry-run"}});
  const Stopwatch stopwatch;
  Json by_length = Json::object();
  const auto print = [&](int length, const mpz_class& tours) {
    if (!options.json) return write_stdout(fmt::format("{} {}\n", length, tours.get_str()));
    // Unlike operator[], this does not search the keys so far.
    by_length.get_ref<Json::object_t&>().emplace_back(std::to_string(length), tours.get_str());
  };
  run_job(CountRangeJob{each, options.problem, print}, control);
  if (!options.json) return Exit::done;
  const Problem longest = options.problem.at_length(options.problem.range().value().last, control).value();
  write_stdout(text_of({{"by_length", by_length},
                        {"board", *options.problem.typed("board")},
                        {"convention", convention_name(longest)},
                        {"seconds", stopwatch.seconds()},
                        {"version", version()}}) +
               "\n");
  return Exit::done;
}

}  // namespace

bool takes_series(const Options& options) {
  if (options.input_format && !options.prefixes)
    throw InputError("--input-format says how to read --prefixes FILE; add that, or leave it out");
  if (!options.prefixes && !options.graphs) return false;
  const Format format = options.format.value_or(Format::moves);
  const char* const series = options.prefixes ? "--prefixes" : "--graphs";
  if (format != Format::moves && format != Format::csv && format != Format::jsonl) {
    throw InputError(
        fmt::format("--format {} cannot be used with {}, which gives a line for each; use moves, csv or jsonl",
                    name_of(format), series));
  }
  refuse_with(series, {{options.prefixes && options.problem.has("prefix"), "prefix"},
                       {options.prefixes && options.graphs, "graphs"},
                       {options.json, "json"},
                       {options.estimate, "estimate"},
                       {options.dry_run, "dry-run"}});
  return true;
}

Exit solve_series(const Options& options, const Control& control) {
  const auto print = [&](const Board& board, const Tour& tour) {
    tour.empty() ? write_stdout("-\n") : write_tour(board, tour, options.format.value_or(Format::moves), write_stdout);
  };
  if (options.has_seed && options.move_order) note("--seed has no effect here: --move-order leaves no tie to break");
  const SolveJob each{.seed = options.seed, .move_order = options.move_order, .method = options.method};
  with_series(options, control, [&](ProblemSeries series) {
    run_job(SolveSeriesJob{each, std::move(series), print}, control);
  });
  return Exit::done;
}

Exit count_series(const CountJob& each, const Options& options, const Control& control) {
  const auto print = [](const mpz_class& tours) { write_stdout(tours.get_str() + "\n"); };
  if (options.problem.range()) return count_range(each, options, control);
  with_series(options, control, [&](ProblemSeries series) {
    run_job(CountSeriesJob{each, std::move(series), print}, control);
  });
  return Exit::done;
}

}  // namespace ktour::cli
