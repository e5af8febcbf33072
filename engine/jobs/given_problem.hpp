// From the problem options that a front end was given to the problem that they describe.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/base.hpp"
#include "board/board_options.hpp"
#include "board/board_range.hpp"
#include "board/problem.hpp"

namespace ktour {

struct ProblemOption;
struct ProblemSpec;
struct VerifyRequest;

// Every function throws InputError for a bad value or for options that clash, and names the option at fault.
class GivenProblem {
 public:
  GivenProblem() = default;
  // The library's options. With 0 rows, and no map or graph, they give no board if `board_is_optional`.
  explicit GivenProblem(const ProblemSpec& spec, bool board_is_optional = false);

  // One of the program's options, as it was typed.
  void add(const ProblemOption& option, const std::string& text);
  // Its text, or null if it was not typed.
  const std::string* typed(std::string_view name) const;

  // Whether it was given, to the program or to the library.
  bool has(std::string_view name) const;
  // The moves that the prefix and the conditions name on this board, whether or not it has them.
  std::vector<Edge> moves_named_on(const Board& board) const;
  // Just the conditions, for boards that come from elsewhere.
  GivenProblem without_board() const;

  // The same options for a job that measures this statistic too, if there is one.
  GivenProblem measuring(const std::optional<Statistic>& statistic) const;

  // Refuses a range of boards.
  const BoardOptions& board_options() const;
  const std::optional<BoardRange>& range() const { return range_; }
  // The problem on one board of the range. Nothing if that is not the last, and lacks a square that is named.
  std::optional<Problem> at_length(int length, const Control& control) const;

  // Reads the map or graph, and imposes the conditions.
  Problem read(const Control& control) const;
  // Adds the piece, the wrap and the conditions to a problem from elsewhere, whose own conditions stay.
  Problem imposed_on(Problem problem) const;
  // A request to hold tours to these options.
  VerifyRequest verify_request(const Control& control) const;

 private:
  // The library's options, with those that were typed read into them.
  ProblemSpec spec_on(const Board& board) const;

  std::map<std::string_view, std::string> typed_;
  std::shared_ptr<const ProblemSpec> spec_;  // board_options_ refers to its texts
  BoardOptions board_options_;
  std::optional<BoardRange> range_;
};

// Calls `action`, and puts the prefix before the message of an InputError or a ResourceError.
auto prefixing_errors(std::string_view prefix, const auto& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", prefix, marked_text(error)));
  } catch (const ResourceError& error) {
    throw ResourceError(fmt::format("{}: {}", prefix, marked_text(error)));
  }
}

// Calls `action`, with the option and its value as that prefix.
auto blaming(std::string_view option, std::string_view value, const auto& action) {
  return prefixing_errors(fmt::format("‹{}› {}", option, quote(value)), action);
}

}  // namespace ktour
