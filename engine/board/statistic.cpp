#include "board/statistic.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

#include "base/base.hpp"
#include "board/directions.hpp"
#include "board/names.hpp"
#include "board/symmetry.hpp"

namespace ktour {
namespace {

constexpr std::array<std::string_view, 5> kStatisticNames{"crossings", "turns", "weight", "magic-rows",
                                                          "magic-columns"};

std::string without_blanks(std::string_view text) {
  std::string packed = lower_case(text);
  std::erase_if(packed, [](char c) { return c == ' ' || c == '\t'; });
  return packed;
}

std::vector<std::string_view> split_at(char mark, std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; at <= text.size(); at += parts.back().size() + 1)
    parts.push_back(text.substr(at, text.find(mark, at) - at));
  return parts;
}

std::string_view without_plus(std::string_view text) { return text.substr(text.starts_with('+') ? 1 : 0); }

ScoreCondition parse_condition(std::string_view text) {
  struct Relation {
    std::string_view sign;
    bool has_less, has_equal, has_greater;
  };
  constexpr Relation kRelations[] = {{"<=", true, true, false}, {"≤", true, true, false},   {">=", false, true, true},
                                     {"≥", false, true, true},  {"==", false, true, false}, {"<", true, false, false},
                                     {">", false, false, true}, {"=", false, true, false}};
  for (const auto& [sign, has_less, has_equal, has_greater] : kRelations) {
    const std::size_t at = text.find(sign);
    if (at == std::string_view::npos) continue;
    const std::optional<Score> bound = number_in<Score>(without_plus(text.substr(at + sign.size())));
    const Score gap = has_equal ? 0 : 1;
    if (!bound || *bound <= gap - kBeyondScores || *bound >= kBeyondScores - gap || text.find('!') < at) break;
    return {parse_statistic(text.substr(0, at)),
            {has_less ? -kBeyondScores : *bound + gap, has_greater ? kBeyondScores : *bound - gap}};
  }
  throw InputError(
      "a condition is a statistic, one of <=, >=, <, > and =, and a whole number. Put commas between several, and "
      "quotes around all: \"crossings<=80,turns:90=4\"");
}

std::set<int> angles_of(const Piece& piece) {
  std::set<int> angles;
  for (const Move on : directions_of(piece)) {
    for (const Move back : piece.leaps()) {
      if (on != back) angles.insert(angle_between(back, on));
    }
  }
  return angles;
}

// The squares of each row, or of each column.
std::vector<int> line_lengths(const Board& board, bool by_rows) {
  std::vector<int> lengths(by_rows ? board.rows() : board.cols(), by_rows ? board.cols() : board.rows());
  for (const Square hole : board.holes()) --lengths[by_rows ? board.row(hole) : board.col(hole)];
  std::erase(lengths, 0);
  return lengths;
}

// How the sequences that count as one tour may differ in the statistic; null if they cannot.
const char* why_ambiguous(const Statistic& statistic, const Problem& problem) {
  const Board& board = problem.board;
  const auto symmetries = problem.classes ? symmetries_of(without_scores(problem)) : std::vector<Symmetry>();
  if (statistic.kind == StatisticKind::weight && problem.classes && symmetries_of(problem) != symmetries)
    return "the tours of a class differ in it, as the weights are not symmetric. Leave out ‹classes›";
  if (!statistic.is_magic()) return nullptr;
  if (problem.counts_cycles()) return "it depends on where a cycle begins. Add a ‹start›";
  if (std::ranges::any_of(symmetries, &Symmetry::transpose))
    return "a class holds tours with rows and columns exchanged. Use ‹undirected›, not ‹classes›";
  const std::vector<int> lengths = line_lengths(board, statistic.kind == StatisticKind::magic_rows);
  if (problem.ignores_direction() && std::ranges::min(lengths) != std::ranges::max(lengths))
    return "the lines differ in length, so a tour and its reverse differ in it. Leave out ‹undirected› and ‹classes›";
  return nullptr;
}

}  // namespace

std::string name_of(const Statistic& statistic) {
  return fmt::format("{}{}{}", kStatisticNames.at(static_cast<std::size_t>(statistic.kind)),
                     statistic.angles.empty() ? "" : ":", fmt::join(statistic.angles, "+"));
}

Statistic parse_statistic(std::string_view text) {
  const std::string name = without_blanks(text);
  const std::vector<std::string_view> parts = split_at(':', name);
  const auto* const found = std::ranges::find(kStatisticNames, parts.front());
  Statistic statistic{static_cast<StatisticKind>(found - kStatisticNames.begin())};
  if (found == kStatisticNames.end() || parts.size() > (statistic.kind == StatisticKind::turns ? 2U : 1U)) {
    throw InputError(
        "the statistics are crossings, turns, turns:90 (or other angles), weight, magic-rows and "
        "magic-columns");
  }
  if (parts.size() == 1) return statistic;
  for (const std::string_view angle : split_at('+', parts.back())) {
    const std::optional<int> degrees = number_in<int>(without_plus(angle));
    if (!degrees) throw InputError("give angles in whole degrees, with + between them: turns:37+53");
    statistic.angles.insert(*degrees);
  }
  return statistic;
}

std::string name_of(const ScoreConditions& conditions) {
  std::vector<std::string> parts;
  for (const auto& [statistic, range] : conditions) {
    const auto add = [&, name = name_of(statistic)](const char* sign, Score bound) {
      parts.push_back(fmt::format("{}{}{}", name, sign, bound));
    };
    if (range.least > -kBeyondScores) add(range.least == range.most ? "=" : ">=", range.least);
    if (range.most < kBeyondScores && range.least != range.most) add("<=", range.most);
  }
  return fmt::format("{}", fmt::join(parts, ","));
}

ScoreConditions parse_conditions(std::string_view text) {
  const std::string packed = without_blanks(text);
  ScoreConditions conditions;
  for (const std::string_view part : split_at(',', packed)) add_condition(conditions, parse_condition(part));
  return conditions;
}

void add_condition(ScoreConditions& conditions, const ScoreCondition& condition) {
  const auto name = [](const ScoreCondition& other) { return name_of(other.statistic); };
  auto place = std::ranges::lower_bound(conditions, name(condition), {}, name);
  if (place == conditions.end() || place->statistic != condition.statistic) place = conditions.insert(place, condition);
  place->range = place->range & condition.range;
}

void add_weight(MoveWeights& weights, const Board& board, Edge move, double weight) {
  constexpr double kHeaviest = 1e11;  // so that the weight of a tour of the largest board is a score
  const auto refuse = [&](std::string_view why) {
    throw InputError(fmt::format("{} {}", move_name(board, move), why));
  };
  if (!board.is_move(move.first, move.second)) refuse("is no " + move_words(board));
  if (!(std::abs(weight) <= kHeaviest) || weight != std::round(weight))
    refuse("needs a whole number for its weight, of at most 1e11 either way");
  const Score first = weights.try_emplace(edge_between(move.first, move.second), weight).first->second;
  if (first != static_cast<Score>(weight)) refuse(fmt::format("has two weights, {} and {}", first, weight));
}

MoveWeights parse_weights(const Board& board, std::string_view text) {
  constexpr std::string_view kBetween = " \t,;:=";
  MoveWeights weights;
  int number = 0;
  for (const std::string_view quoted : split_at('\n', text)) {
    ++number;
    std::string unquoted(quoted);
    std::ranges::replace(unquoted, '"', ' ');
    std::string_view line = unquoted;
    line = line.substr(0, line.find_last_not_of(kBetween) + 1);
    if (line.empty() || line[line.find_first_not_of(" \t")] == '#') continue;
    const std::size_t last_word = line.find_last_of(kBetween) + 1;
    if (number == 1 && lower_case(line.substr(last_word)) == "weight") continue;  // a heading
    try {
      const std::optional<double> weight = number_in<double>(without_plus(line.substr(last_word)));
      const std::string_view move = line.substr(0, line.substr(0, last_word).find_last_not_of(kBetween) + 1);
      const std::vector<Edge> moves = weight ? parse_moves(board, move) : std::vector<Edge>();
      if (moves.size() != 1) throw InputError("give two squares and a whole number, such as a1 b3 7");
      add_weight(weights, board, moves.front(), weight.value_or(0));
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", number, marked_text(error)));
    }
  }
  if (weights.empty()) throw InputError("there is no weight in it");
  std::erase_if(weights, [](const auto& move) { return move.second == 0; });
  return weights;
}

int angle_between(Move a, Move b) {
  const double turn = std::abs(std::atan2(a.drow, a.dcol) - std::atan2(b.drow, b.dcol)) * 180 / std::numbers::pi;
  return static_cast<int>(std::lround(std::min(turn, 360 - turn)));
}

void require_defined(const Statistic& statistic, const Problem& problem) {
  const Board& board = problem.board;
  const auto refuse = [&](std::string_view why) {
    throw InputError(fmt::format("{} cannot be measured here: {}", name_of(statistic), why));
  };
  if (statistic.kind == StatisticKind::weight) {
    if (!problem.weights) refuse("no move has a weight. Add ‹weights FILE›, or a ‹graph› that has weights");
  } else if (board.is_graph()) {
    refuse("a ‹graph› has no rows, lines or angles, and its only statistic is weight");
  } else if (board.wrap() != Wrap::none && !statistic.is_magic()) {
    refuse("with ‹wrap›, a move may go round either way");
  }
  if (!statistic.angles.empty() && !std::ranges::includes(angles_of(board.piece()), statistic.angles))
    refuse(fmt::format("the angles of this piece are {}", fmt::join(angles_of(board.piece()), ", ")));
  if (const char* const why = why_ambiguous(statistic, problem)) refuse(why);
}

}  // namespace ktour
