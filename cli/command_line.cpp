#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <map>
#include <numeric>

namespace ktour::cli {
namespace {

namespace po = boost::program_options;

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t i = 1; i <= to.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(costs[i], std::min({replaced, costs[i] + 1, costs[i - 1] + 1}));
    }
  }
  return costs.back();
}

// "; did you mean --limit?", or nothing.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  const auto distance = [lower = lower_case(typed)](const std::string& name) {
    return lower.size() >= 4 && name.starts_with(lower) ? 0 : edit_distance(lower, name);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  return distance(*nearest) <= 2 ? fmt::format("; did you mean {}?", *nearest) : "";
}

std::string help_hint(const Command& command) { return fmt::format("See `ktour {} --help`", command.name); }

std::vector<po::option> split_words(const Command& command, const std::vector<std::string>& words) {
  po::options_description known;
  std::vector<std::string> names;
  for (const OptionRow& row : option_table()) {
    if (command.offers(row)) names.push_back(fmt::format("--{}", row.long_name()));
    const std::string name(row.name);
    if (known.find_nothrow(std::string(row.long_name()), /*approx=*/false) != nullptr) continue;
    if (row.value.empty()) {
      known.add_options()(name.c_str(), "");
    } else {
      known.add_options()(name.c_str(), po::value<std::string>(), "");
    }
  }
  try {
    constexpr int kStyle = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    return po::command_line_parser(words).options(known).style(kStyle).run().options;
  } catch (const po::unknown_option& error) {
    const std::string typed = error.get_option_name().substr(0, error.get_option_name().find('='));
    const std::string nearest = suggestion(typed.size() > 2 ? typed : "", names);
    throw InputError(
        fmt::format("unknown option {}{} {}", quote(typed), nearest.empty() ? "." : nearest, help_hint(command)));
  } catch (const po::error& error) {
    throw InputError(fmt::format("{}. {}", unmarked(error.what()), help_hint(command)));
  }
}

const OptionRow& row_for(const Command& command, const std::string& name) {
  std::vector<std::string_view> takers;
  for (const OptionRow& row : option_table()) {
    if (row.long_name() != name) continue;
    if (row.is_for(command.name)) return row;
    for (const Command& other : command_table()) {
      if (other.offers(row)) takers.push_back(other.name);
    }
  }
  throw InputError(fmt::format("--{} is not an option of {}; these commands take it: {}", name, command.name,
                               fmt::join(takers, " ")));
}

void apply(const OptionRow& row, const std::string& value, Options& options) {
  if (value.starts_with("--")) {
    throw InputError(fmt::format("--{} needs a value before {}: {}", row.long_name(), quote(value), row.help));
  }
  if (row.problem != nullptr) return options.problem.add(*row.problem, value);
  blaming(row.long_name(), value, [&] { row.apply(options, value); });
}

// "--start 3 4" would else be blamed on the 4.
void refuse_split_square(const OptionRow& row, std::string_view value, const std::string& next_word) {
  if (value.ends_with(',')) value.remove_suffix(1);
  const auto is_number = [](std::string_view word) { return !word.empty() && std::ranges::all_of(word, is_digit); };
  if (row.value != "SQ" || !is_number(value) || !is_number(next_word)) return;
  throw InputError(fmt::format("a square is one word; did you mean --{} {},{}?", row.long_name(), value, next_word));
}

void require_one_reader_of_stdin(const Command& command, const std::map<std::string, std::string>& given,
                                 const Options& options) {
  std::vector<std::string_view> readers;
  for (const auto& [name, value] : given) {
    if (value == "-" && row_for(command, name).value == "FILE") readers.push_back(name);
  }
  if (std::ranges::count(options.operands, "-") > 0) readers.emplace_back("tours");
  if (readers.size() > 1) throw InputError(fmt::format("the {} and the {} cannot both be '-'", readers[0], readers[1]));
}

}  // namespace

const Command& find_command(std::string_view name) {
  std::vector<std::string> names;
  for (const Command& command : command_table()) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  const std::string all = fmt::format("{}", fmt::join(names, ", "));
  if (name.starts_with('-')) throw InputError(fmt::format("a command comes before {}: {}", quote(name), all));
  const std::string nearest = suggestion(name, names);
  throw InputError(
      fmt::format("unknown command {}{} The commands are {}", quote(name), nearest.empty() ? "." : nearest, all));
}

Options parse_options(const Command& command, const std::vector<std::string>& words) {
  Options options;
  std::map<std::string, std::string> given;
  const std::vector<po::option> split = split_words(command, words);
  for (std::size_t at = 0; at < split.size(); ++at) {
    const po::option& word = split[at];
    const std::string value = word.value.empty() ? "" : word.value.front();
    if (word.string_key.empty()) {
      std::error_code ignored;
      const bool is_file = !command.operand.empty() && std::filesystem::exists(value, ignored);
      if (at > 0 && !is_file && given.contains(split[at - 1].string_key)) {
        const std::string& option = split[at - 1].string_key;
        refuse_split_square(row_for(command, option), given.at(option), value);
      }
      const bool takes_several = command.operand.find("...") != std::string_view::npos;
      if (command.operand.empty() || (!options.operands.empty() && !takes_several)) {
        throw InputError(fmt::format("stray word {}; a value follows its option, in quotes if it has spaces. {}",
                                     quote(value), help_hint(command)));
      }
      options.operands.push_back(value);
      continue;
    }
    apply(row_for(command, word.string_key), value, options);
    if (const std::string& first = given.emplace(word.string_key, value).first->second; first != value) {
      throw InputError(
          fmt::format("--{} is given twice, as {} and {}; give one", word.string_key, quote(first), quote(value)));
    }
  }
  require_one_reader_of_stdin(command, given, options);
  options.has_seed = given.contains("seed");
  if (options.operand().empty() && !options.help && !command.operand.empty() && !command.operand.starts_with('[')) {
    throw InputError(fmt::format("{} needs {}. {}", command.name, command.operand, help_hint(command)));
  }
  return options;
}

}  // namespace ktour::cli
