// Statistics, which give each tour a whole number, and conditions on them. This is what they are called and where they
// are defined; census/ works them out, and so does the verifier, by its own code.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "board/geometry.hpp"

namespace ktour {

struct Problem;

using Score = std::int64_t;

// Beyond every score, with room to add or take away any.
inline constexpr Score kBeyondScores = Score{1} << 62;

enum class StatisticKind : std::uint8_t { crossings, turns, weight, magic_rows, magic_columns };

struct Statistic {
  StatisticKind kind = StatisticKind::crossings;
  std::set<int> angles = {};  // of the turns that count, in degrees; if empty, all but 180, which is straight on

  // The others are sums over a tour's moves and pairs of moves, whatever its numbering.
  bool is_magic() const { return kind == StatisticKind::magic_rows || kind == StatisticKind::magic_columns; }
  bool counts_angle(int degrees) const { return angles.empty() ? degrees != 180 : angles.contains(degrees); }
  bool operator==(const Statistic&) const = default;
};

struct ScoreRange {
  Score least = -kBeyondScores, most = kBeyondScores;

  bool holds(Score score) const { return score >= least && score <= most; }
  ScoreRange operator&(ScoreRange other) const { return {std::max(least, other.least), std::min(most, other.most)}; }
  bool operator==(const ScoreRange&) const = default;
};

struct ScoreCondition {
  Statistic statistic;
  ScoreRange range = {};

  bool operator==(const ScoreCondition&) const = default;
};

// Each statistic stands once, in the order of the names.
using ScoreConditions = std::vector<ScoreCondition>;

// Moves, as edge_between gives them, that weigh other than 0.
using MoveWeights = std::map<Edge, Score>;

// The parsers throw InputError, saying what would be right.

// "crossings", "turns:37+53".
std::string name_of(const Statistic& statistic);
Statistic parse_statistic(std::string_view text);

// "crossings<=70,turns=45".
std::string name_of(const ScoreConditions& conditions);
ScoreConditions parse_conditions(std::string_view text);

// Adds the condition, or narrows the one on its statistic.
void add_condition(ScoreConditions& conditions, const ScoreCondition& condition);

inline bool asks_for_weight(const ScoreConditions& conditions) {
  return std::ranges::count(conditions, Statistic{StatisticKind::weight}, &ScoreCondition::statistic) > 0;
}

// Two squares and a whole number on each line.
MoveWeights parse_weights(const Board& board, std::string_view text);
// Gives a move its weight, which must be whole, and the same as any that it has. A weight of 0 is still listed.
void add_weight(MoveWeights& weights, const Board& board, Edge move, double weight);

// The angle between two moves from one square, to the nearest degree.
int angle_between(Move a, Move b);

// Throws InputError unless each tour of the problem has one value of the statistic.
void require_defined(const Statistic& statistic, const Problem& problem);

}  // namespace ktour
