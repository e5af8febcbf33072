// The table of problem options. The program, the library, Python, the manifest and the features all come from it.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "board/board_options.hpp"
#include "board/features.hpp"
#include "ktour/problem.hpp"

namespace ktour {

using Pins = decltype(Problem::pins);

// A field of Problem. Its type says how it is stored, compared and relabelled.
using ProblemField =
    std::variant<Board Problem::*, Pins Problem::*, bool Problem::*, std::set<Edge> Problem::*,
                 std::optional<Symmetry> Problem::*, ScoreConditions Problem::*, std::optional<MoveWeights> Problem::*>;

struct ProblemOption {
  std::string_view name;
  std::string_view value = {};  // what the help calls its value; empty for a switch
  std::string_view help;
  std::string_view choices = {};  // values for the shell to complete

  std::optional<SpecField> given_in = {};  // only `board` has none, as it is two fields
  ProblemField kept_in = &Problem::board;
  std::string_view record_key = {};     // of that field in JSON, if it is not the keyword
  std::optional<Feature> feature = {};  // what a method must honour to take the option

  // How the option takes effect. A switch needs none of the three.
  std::optional<BoardOptions::FileOrText> BoardOptions::*file = nullptr;  // a path in the program, else the text
  void (*parse)(BoardOptions&, std::string_view text) = nullptr;          // runs as soon as the option is given
  void (*impose)(Problem&, const ProblemSpec&) = nullptr;                 // runs once the board is known

  // The name of its field in the library, and of its keyword in Python: "strict_warnsdorff".
  std::string keyword() const;
  std::string key() const { return record_key.empty() ? keyword() : std::string(record_key); }

  // Whether its field of Problem is its own. The others add to the board or to the pins.
  constexpr bool has_own_field() const {
    return !std::holds_alternative<Board Problem::*>(kept_in) && !std::holds_alternative<Pins Problem::*>(kept_in);
  }
  // Only for an option with its own field.
  bool is_used_by(const Problem& problem) const;
  bool is_given_in(const ProblemSpec& spec) const;

  // Adds the condition that `spec` gives, if the option is one. Throws InputError if it does not fit the problem.
  void apply(const ProblemSpec& spec, Problem& problem) const;
};

// In the order of the help, which is also the order in which conditions are imposed.
std::span<const ProblemOption> problem_options();

// The problem on another board, or on its own, with each square of its conditions replaced by its image. A symmetry
// keeps its name, which is wrong if the map exchanges the axes or the diagonals.
Problem relabelled(const Problem& problem, Board onto, const std::function<Square(Square)>& image);

}  // namespace ktour
