// The options table. Parsing, help, the man page and the completions all come from it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/format.hpp"
#include "import/import.hpp"
#include "jobs/given_problem.hpp"
#include "jobs/job.hpp"

namespace ktour::cli {

struct Options {
  std::vector<std::string> operands;  // the command's DIR or FILE; several only if its usage has "..."

  GivenProblem problem;
  std::optional<std::filesystem::path> prefixes, graphs;

  std::optional<std::uint64_t> limit;
  std::string skip = "0";  // in decimal
  std::optional<Format> format;
  bool zstd = false;
  std::uint64_t seed = 0;
  bool has_seed = false;
  std::optional<MoveOrder> move_order;
  bool distinct = false, any_start = false;

  Method method = Method::automatic;
  bool by_start = false, cross_check = false, estimate = false;
  std::optional<Statistic> by, minimize, maximize;

  std::optional<std::filesystem::path> out;
  std::optional<std::uint64_t> shard_size;
  std::optional<double> checkpoint_seconds;
  std::optional<SliceChoice> slice;
  bool shards_moved = false;

  std::optional<int> threads, depth;
  std::optional<double> time_limit_seconds;
  std::optional<std::uint64_t> memory;

  std::optional<std::string> input_format;
  bool each = false, allow_repeats = false, properties = false;

  std::optional<int> clues;
  bool keep_ends = false;
  Style style = Style::colour;
  bool checksums = false;
  bool answers = false;
  std::optional<int> per_page;

  bool dry_run = false, json = false, quiet = false, verbose = false, help = false;

  std::string operand() const { return operands.empty() ? "" : operands.front(); }
  Storage storage() const { return {out, slice, shard_size, checkpoint_seconds}; }
};

struct OptionRow {
  std::string_view group;     // its heading in the help
  std::string_view name;      // "limit", or "limit,n" with a short form
  std::string_view value;     // what the help calls its value; empty for a switch
  std::string_view commands;  // those that take it, with spaces between; empty for all
  std::string_view help;
  void (*apply)(Options&, const std::string& value);
  std::string_view choices = {};           // values for the shell to complete
  const ProblemOption* problem = nullptr;  // its row in the engine's table, which then takes the place of `apply`

  std::string_view long_name() const { return name.substr(0, name.find(',')); }
  std::string_view short_name() const { return name.substr(std::min(long_name().size() + 1, name.size())); }
  bool is_for(std::string_view command) const;
};

// An option whose values differ from command to command has a row for each.
std::span<const OptionRow> option_table();

}  // namespace ktour::cli
