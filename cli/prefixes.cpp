#include "cli/prefixes.hpp"

#include "cli/console.hpp"
#include "import/prefix_reader.hpp"
#include "import/reading.hpp"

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
  std::vector<Tour> prefixes;
  blaming("prefixes", path.native(), [&] {
    prefixes = read_prefixes(file_source(path, control), board, format == InputFormat::indexes, control);
  });
  return prefixes;
}

}  // namespace

bool takes_prefixes(const Options& options) {
  if (!options.prefixes) {
    if (options.input_format)
      throw InputError("--input-format says how to read --prefixes FILE; add that, or leave it out");
    return false;
  }
  for (const auto& [given, name] : {std::pair{options.problem.typed("prefix") != nullptr, "--prefix"},
                                    {options.json, "--json"},
                                    {options.estimate, "--estimate"},
                                    {options.dry_run, "--dry-run"}}) {
    if (given) throw InputError(fmt::format("{} cannot be used with --prefixes; leave one out", name));
  }
  return true;
}

Exit answer_prefixes(const SolveJob& each, const Options& options, const Control& control) {
  const Format format = options.format.value_or(Format::moves);
  if (format != Format::moves && format != Format::csv && format != Format::jsonl) {
    throw InputError(
        fmt::format("--format {} cannot be used with --prefixes, which gives a line for each; use moves, csv or jsonl",
                    name_of(format)));
  }
  const Board& board = each.problem.board;
  const std::vector<Tour> prefixes = prefixes_of(options, board, control);
  const auto print = [&](const Tour& tour) {
    tour.empty() ? write_stdout("-\n") : write_tour(board, tour, format, write_stdout);
  };
  run_job(SolvePrefixesJob{each, prefixes, print}, control);
  return Exit::done;
}

Exit answer_prefixes(const CountJob& each, const Options& options, const Control& control) {
  const std::vector<Tour> prefixes = prefixes_of(options, each.problem.board, control);
  run_job(CountPrefixesJob{each, prefixes, [](const mpz_class& tours) { write_stdout(tours.get_str() + "\n"); }},
          control);
  return Exit::done;
}

}  // namespace ktour::cli
