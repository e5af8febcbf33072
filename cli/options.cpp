#include "cli/options.hpp"

#include <fmt/format.h>

#include "board/problem_options.hpp"
#include "import/values.hpp"

namespace ktour::cli {
namespace {

using Text = const std::string&;

int parse_int(std::string_view text, int least, int most) { return static_cast<int>(parse_whole(text, least, most)); }

std::filesystem::path parse_path(Text text) {
  if (text.empty()) throw InputError("give a path");
  return text;
}

std::filesystem::path parse_folder(Text text) {
  if (text == "-") throw InputError("give a folder. To write to stdout, leave out --out");
  return parse_path(text);
}

SliceChoice parse_slice(Text text) {
  try {
    const auto slash = text.find('/');
    if (slash == std::string::npos) return {parse_int(text, 1, kMostSlices), std::nullopt};
    const int of = parse_int(text.substr(slash + 1), 1, kMostSlices);
    return {parse_int(text.substr(0, slash), 1, of), of};
  } catch (const InputError&) {
    throw InputError(
        fmt::format("give K/N with K from 1 to N, such as 3/16; N is at most {}", with_commas(kMostSlices)));
  }
}

template <auto kField>
void set(Options& options, Text /*value*/) {
  options.*kField = true;
}

template <auto kField, auto kParse>
void parse(Options& options, Text value) {
  options.*kField = kParse(value);
}

template <auto kField>
void keep(Options& options, Text value) {
  options.*kField = value;
}

template <auto kField, std::uint64_t kLeast, std::uint64_t kMost>
void whole(Options& options, Text value) {
  options.*kField =
      static_cast<std::conditional_t<kMost <= INT32_MAX, int, std::uint64_t>>(parse_whole(value, kLeast, kMost));
}

constexpr std::string_view kWithProblem = "enumerate count solve sample verify rank puzzle draw";
constexpr std::string_view kWithFolder = "enumerate count sample";
constexpr std::string_view kStatistics = "crossings turns turns:90 weight magic-rows magic-columns";
constexpr std::string_view kThatCompute = "enumerate count solve sample resume merge verify rank puzzle";
using O = Options;

// The problem's own options come before these, from the engine's table.
// clang-format off
constexpr OptionRow kOptions[] = {
  {"The problem", "graphs", "FILE", "count solve", "a graph6 or sparse6 graph on each line, and a line of output for each",
   parse<&O::graphs, parse_path>},
  {"The problem", "prefixes", "FILE", "count solve", "a prefix on each line, and a line of output for each",
   parse<&O::prefixes, parse_path>},
  {"The problem", "input-format", "F", "count solve", "how to read the --prefixes: squares (default) or indexes",
   keep<&O::input_format>, "squares indexes"},

  {"Results", "limit,n", "N", "enumerate sample resume puzzle draw", "how many: 10000, 10,000, 1e4 or 10k",
   whole<&O::limit, 0, kMostTours>},
  {"Results", "skip", "K", "enumerate sample", "leave out the first K tours; --limit counts from there",
   parse<&O::skip, parse_tour_number>},
  {"Results", "format", "F", "enumerate sample", "moves (default), grid, csv, jsonl, npy or raw",
   parse<&O::format, parse_format>, "moves grid csv jsonl npy raw"},
  {"Results", "format", "F", "solve", "grid (default), moves (default for a graph), csv, jsonl or raw",
   parse<&O::format, parse_format>, "grid moves csv jsonl raw"},
  {"Results", "zstd", "", "enumerate sample", "compress the tours with zstd", set<&O::zstd>},
  {"Results", "seed", "S", "enumerate count solve sample puzzle", "breaks ties, or makes the random choices (default 0)",
   whole<&O::seed, 0, UINT64_MAX>},
  {"Results", "seed", "S", "rank", "that of the listing whose order counts (default 0)", whole<&O::seed, 0, UINT64_MAX>},
  {"Results", "move-order", "L", "enumerate solve", "plain backtracking's order: classic, clockwise or 8 drow,dcol pairs",
   parse<&O::move_order, parse_move_order>, "classic clockwise"},
  {"Results", "distinct", "", "sample", "no tour twice", set<&O::distinct>},
  {"Results", "any-start", "", "sample", "write each closed tour from a random square, in a random direction",
   set<&O::any_start>},
  {"Results", "by", "S", "count", "how many tours have each value of S: crossings, turns, turns:90, weight",
   parse<&O::by, parse_statistic>, kStatistics},
  {"Results", "minimize", "S", "solve", "a tour with the least value of S, such as crossings, turns or weight",
   parse<&O::minimize, parse_statistic>, kStatistics},
  {"Results", "maximize", "S", "solve", "a tour with the greatest", parse<&O::maximize, parse_statistic>, kStatistics},
  {"Results", "by-start", "", "count", "a grid of what --start would give for each square", set<&O::by_start>},
  {"Results", "cross-check", "", "count", "count again in another way, and fail if the two differ",
   set<&O::cross_check>},
  {"Results", "cross-check", "", "merge", "check the total of a count by other code", set<&O::cross_check>},
  {"Results", "estimate", "", "count", "an unbiased estimate with its standard error, within --time-limit",
   set<&O::estimate>},

  {"Reading tours", "input-format", "F", "verify rank draw", "grid, squares, indexes, pairs, xy or raw, for a file that fits two",
   keep<&O::input_format>, "grid squares indexes pairs xy raw"},
  {"Reading tours", "each", "", "verify", "a verdict for every tour", set<&O::each>},
  {"Reading tours", "allow-repeats", "", "verify", "the same tour twice is no fault", set<&O::allow_repeats>},
  {"Reading tours", "properties", "", "verify", "each tour's crossings, turns, symmetries and sums", set<&O::properties>},

  {"Puzzles and pictures", "clues", "N", "puzzle", "so many clues (default: none that can be spared)",
   whole<&O::clues, 0, 1024>},
  {"Puzzles and pictures", "keep-ends", "", "puzzle", "keep the first and last steps as clues", set<&O::keep_ends>},
  {"Puzzles and pictures", "answers", "", "draw", "draw each puzzle of the --map with its answer", set<&O::answers>},
  {"Puzzles and pictures", "per-page", "N", "draw", "write HTML that prints with so many on each A4 or Letter page",
   whole<&O::per_page, 1, 100>},
  {"Puzzles and pictures", "style", "S", "draw", "colour (default), or print for black and white",
   parse<&O::style, parse_style>, "colour print"},

  {"Batch runs", "out", "DIR", kWithFolder, "keep the run in DIR, with checkpoints; the same line resumes it",
   parse<&O::out, parse_folder>},
  {"Batch runs", "shard-size", "N", "enumerate sample", "the most tours in one file of DIR (default 1,000,000)",
   whole<&O::shard_size, 1, kMostTours>},
  {"Batch runs", "checkpoint-every", "T", "enumerate count sample resume", "0.2s, 90s, 10m or 2h (default 10s)",
   parse<&O::checkpoint_seconds, parse_seconds>},
  {"Batch runs", "slice", "K/N", "enumerate count sample resume verify", "do share K of N of the run in DIR",
   parse<&O::slice, parse_slice>},
  {"Batch runs", "checksums", "", "verify", "check only that the shards are those that were sealed", set<&O::checksums>},
  {"Batch runs", "shards-moved", "", "merge verify", "shards that were moved out of DIR are no fault", set<&O::shards_moved>},

  {"Running", "threads,j", "N", kThatCompute,
   "how many threads (default: the CPUs that this process may use)", whole<&O::threads, 1, kMostThreads>},
  {"Running", "method", "M", "enumerate", "search (default), or join",
   parse<&O::method, parse_method>, "auto search join"},
  {"Running", "method", "M", "count", "auto (default), search, frontier, or with --by or --where, join",
   parse<&O::method, parse_method>, "auto search frontier join"},
  {"Running", "method", "M", "solve", "auto (default), or the textbook's backtrack or warnsdorff",
   parse<&O::method, parse_method>, "auto backtrack warnsdorff"},
  {"Running", "depth", "D", "enumerate count", "split the search D moves after the prefix (default: by the problem)",
   whole<&O::depth, 0, 1024>},
  {"Running", "time-limit", "T", kThatCompute, "stop then, with exit status 75",
   parse<&O::time_limit_seconds, parse_seconds>},
  {"Running", "memory", "SIZE", kThatCompute, "a cap such as 8G (default: 3/4 of what is allowed)",
   parse<&O::memory, parse_size>},
  {"Running", "dry-run", "", kWithFolder, "do nothing; print the method, time, memory and bytes it would take",
   set<&O::dry_run>},

  {"Running", "json", "", "enumerate count solve sample resume status merge verify", "one JSON object in place of the text", set<&O::json>},
  {"Running", "quiet,q", "", "", "only warnings and errors on stderr", set<&O::quiet>},
  {"Running", "verbose,v", "", "", "more on stderr", set<&O::verbose>},
  {"Running", "help,h", "", "", "this help", set<&O::help>},
};
// clang-format on

}  // namespace

bool OptionRow::is_for(std::string_view command) const {
  return commands.empty() || fmt::format(" {} ", commands).find(fmt::format(" {} ", command)) != std::string::npos;
}

std::span<const OptionRow> option_table() {
  static const std::vector<OptionRow> kTable = [] {
    std::vector<OptionRow> rows;
    for (const ProblemOption& option : problem_options())
      rows.push_back(
          {"The problem", option.name, option.value, kWithProblem, option.help, nullptr, option.choices, &option});
    rows.insert(rows.end(), std::begin(kOptions), std::end(kOptions));
    return rows;
  }();
  return kTable;
}

}  // namespace ktour::cli
