#include "check/verifier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "board/features.hpp"
#include "check/properties.hpp"
#include "check/tour_moves.hpp"

namespace ktour {
namespace {

std::string a_move(const Board& board) {
  if (board.is_graph()) return "an edge of the graph";
  const std::string words = move_words(board);
  return words == "move" ? "a move of the piece " + name_of(board.piece()) : "a " + words;
}

std::string counted_squares(const Board& board, std::size_t count) {
  if (!board.is_graph()) return counted(count, "square");
  return fmt::format("{} {}", with_commas(count), count == 1 ? "vertex" : "vertices");
}

}  // namespace

Verifier::Verifier(Problem problem, Isa isa)
    : shared_problem_(std::make_shared<Problem>(std::move(problem))),
      problem_(*shared_problem_),
      rule_(problem_.board),
      class_symmetries_(class_symmetries(problem_)) {
  require_honoured(abilities::kVerify, problem_);
  if (problem_.board.cells() <= MoveTable::kMostCells) table_.emplace(problem_, rule_, isa);
  // This names what the bulk check knows, so that a problem with any other condition goes to check_conditions.
  const Problem known{
      .board = problem_.board, .pins = problem_.pins, .closed = problem_.closed, .undirected = problem_.undirected};
  checks_in_bulk_ = table_ && problem_ == known;
}

bool Verifier::is_closed(std::span<const Square> tour) const {
  return tour.size() >= 3 &&
         (table_ ? table_->joins(tour.back(), tour.front()) : rule_.joins(tour.back(), tour.front()));
}

std::string Verifier::never_visited(std::span<const Square> tour, std::vector<Square>& marked) const {
  constexpr std::size_t kMostNamed = 4;
  const Board& board = problem_.board;
  std::vector<bool> visited(board.cells());
  for (const Square square : tour) {
    if (square >= 0 && square < board.cells()) visited[square] = true;
  }
  std::string names;
  std::size_t count = 0;
  for (Square square = 0; square < board.cells(); ++square) {
    if (visited[square] || board.is_hole(square) || ++count > kMostNamed) continue;
    names += (count > 1 ? ", " : "") + name(square);
    marked.push_back(square);
  }
  if (count > kMostNamed) names += fmt::format(" and {} more", with_commas(count - kMostNamed));
  return count == 0 ? "" : fmt::format("; {} {} never visited", names, count == 1 ? "is" : "are");
}

std::optional<Fault> Verifier::check_path(std::span<const Square> tour) const {
  const Board& board = problem_.board;
  std::vector<bool> visited(board.cells());
  for (int step = 0; step < std::ssize(tour); ++step) {
    const Square square = tour[step];
    if (square < 0 || square >= board.cells()) {
      return Fault{
          fmt::format("step {}, index {}, is {}", step + 1, square, board.is_graph() ? "no vertex" : "off the board"),
          step};
    }
    if (board.is_hole(square))
      return Fault{fmt::format("step {}, {}, is a hole", step + 1, name(square)), step, {square}};
    if (visited[square]) {
      Fault fault{"", step, {square}};
      fault.why =
          fmt::format("{} is visited twice, at steps {} and {}{}", name(square),
                      std::ranges::find(tour, square) - tour.begin() + 1, step + 1, never_visited(tour, fault.squares));
      return fault;
    }
    visited[square] = true;
    if (step > 0 && !rule_.joins(tour[step - 1], square)) {
      const Square from = tour[step - 1];
      return Fault{
          fmt::format("step {} to {}, {} to {}, is not {}", step, step + 1, name(from), name(square), a_move(board)),
          step,
          {from, square},
          true};
    }
  }
  if (std::ssize(tour) == board.squares()) return std::nullopt;
  Fault fault{"", static_cast<int>(tour.size())};
  fault.why = fmt::format("{} of {}{}", counted_squares(board, tour.size()), with_commas(board.squares()),
                          never_visited(tour, fault.squares));
  return fault;
}

Fault Verifier::closing_fault(std::span<const Square> tour, std::string_view what) const {
  const int steps = static_cast<int>(tour.size());
  const Board& board = problem_.board;
  if (steps < (board.is_plain() ? 4 : 3)) {
    return Fault{fmt::format("{}: a cycle has at least {} {}", what, board.is_plain() ? "four" : "three",
                             board.is_graph() ? "vertices" : "squares"),
                 steps};
  }
  return Fault{fmt::format("{}: step {} back to 1, {} to {}, is not {}", what, steps, name(tour.back()),
                           name(tour.front()), a_move(board)),
               steps,
               {tour.back(), tour.front()},
               true};
}

std::optional<Fault> Verifier::check_pins(std::span<const Square> tour) const {
  for (const auto& [step, square] : problem_.pins) {
    if (tour[step] == square) continue;
    const char* const role = step == 0 ? ", the start," : step == problem_.length() - 1 ? ", the end," : "";
    return Fault{fmt::format("step {}{} is {}, but must be {}", step + 1, role, name(tour[step]), name(square)),
                 step,
                 {tour[step], square}};
  }
  return std::nullopt;
}

std::optional<Fault> Verifier::check_warnsdorff(std::span<const Square> tour) const {
  const Board& board = problem_.board;
  std::vector<bool> visited(board.cells());
  std::vector<Square> choices, beyond;
  const auto exits = [&](Square from) {
    rule_.list_neighbours(from, beyond);
    return std::ranges::count_if(beyond, [&](Square to) { return !visited[to]; });
  };
  for (int step = 1; step < std::ssize(tour); ++step) {
    const Square from = tour[step - 1], taken = tour[step];
    visited[from] = true;
    Square best = taken;
    auto fewest = exits(taken);
    rule_.list_neighbours(from, choices);
    for (const Square other : choices) {
      if (visited[other] || exits(other) >= fewest) continue;
      best = other;
      fewest = exits(other);
    }
    if (best == taken) continue;
    return Fault{
        fmt::format("step {} to {}, {} to {}, breaks Warnsdorff's rule: {} has {}, and {} only {}", step, step + 1,
                    name(from), name(taken), name(taken), counted(exits(taken), "exit"), name(best), fewest),
        step,
        {from, taken},
        true};
  }
  return std::nullopt;
}

std::optional<Fault> Verifier::check_moves(std::span<const Square> tour) const {
  const TourMoves moves(problem_.board, tour, problem_.closed);
  for (const auto& [a, b] : problem_.forbidden) {
    const auto move = moves.find(a, b);
    if (!move) continue;
    const auto [from, to] = moves[*move];
    return Fault{fmt::format("step {} to {}, {} to {}, is a forbidden move", *move + 1, moves.step_of(to) + 1,
                             name(from), name(to)),
                 *move + 1,
                 {from, to},
                 true};
  }
  for (const auto& [a, b] : problem_.required) {
    if (!moves.find(a, b))
      return Fault{
          "it lacks the required move " + move_name(problem_.board, {a, b}), static_cast<int>(tour.size()), {a, b}};
  }
  return std::nullopt;
}

std::optional<Fault> Verifier::check_symmetry(std::span<const Square> tour, Symmetry symmetry) const {
  const Board& board = problem_.board;
  const int steps = static_cast<int>(tour.size());
  if (!maps_onto_itself(board, symmetry))
    return Fault{fmt::format("{} has no {} symmetry", describe(board), name_of(symmetry)), steps};
  const TourMoves moves(board, tour, problem_.closed);
  const auto lone = moves.first_without_image(symmetry);
  if (!lone) return std::nullopt;
  // Any member stands for its class, and it is enough that one of them has the symmetry.
  for (const Symmetry other : class_symmetries_) {
    Tour member;
    for (const Square square : tour) member.push_back(image_of(board, other, square));
    if (!TourMoves(board, member, problem_.closed).first_without_image(symmetry)) return std::nullopt;
  }
  const auto [from, to] = moves[*lone];
  return Fault{fmt::format("it has no {} symmetry: it has the move {}-{}, but not {}-{}", name_of(symmetry), name(from),
                           name(to), name(image_of(board, symmetry, from)), name(image_of(board, symmetry, to))),
               steps,
               {from, to}};
}

std::optional<Fault> Verifier::check(std::span<const Square> tour) const {
  if (!table_ || table_->hash_of_path(tour) == 0) {
    if (auto fault = check_path(tour)) return fault;
  }
  return check_conditions(tour);
}

std::uint64_t Verifier::quick_hash(const ReadTour& tour) const {
  if (!table_ || !class_symmetries_.empty() || !tour.flaw.empty()) return 0;
  const std::uint64_t hash = table_->hash_of_path(tour.squares);
  return hash == 0 || (tour.said_closed && !is_closed(tour.squares)) || check_conditions(tour.squares) ? 0 : hash;
}

PathHashes Verifier::quick_hashes(const ByteRows& rows) const {
  PathHashes hashes = table_ && checks_in_bulk_ ? table_->hash_paths(rows) : PathHashes();
  for (std::size_t i = 0; i < rows.count && problem_.closed; ++i) {
    if (!hashes[i].is_closed) hashes[i] = {};
  }
  for (const auto& [step, square] : problem_.pins) {
    for (std::size_t i = 0; i < rows.count; ++i) {
      if (hashes[i].hash != 0 && rows[i][step] != square) hashes[i] = {};
    }
  }
  return hashes;
}

std::optional<Fault> Verifier::check_conditions(std::span<const Square> tour) const {
  if (auto fault = check_pins(tour)) return fault;
  if (problem_.strict_warnsdorff) {
    if (auto fault = check_warnsdorff(tour)) return fault;
  }
  if (problem_.closed && !is_closed(tour)) return closing_fault(tour, "it is not closed");
  if (problem_.has_move_conditions()) {
    if (auto fault = check_moves(tour)) return fault;
  }
  for (const ScoreCondition& condition : problem_.where) {
    const Score value = statistic_of(problem_, condition.statistic, tour);
    if (condition.range.holds(value)) continue;
    return Fault{fmt::format("it has {}={}, but must have {}", name_of(condition.statistic), value,
                             name_of(ScoreConditions{condition})),
                 static_cast<int>(tour.size())};
  }
  return problem_.symmetry ? check_symmetry(tour, *problem_.symmetry) : std::nullopt;
}

std::optional<Fault> Verifier::check_read(const ReadTour& tour) const {
  std::optional<Fault> fault = check(tour.squares);
  if (!tour.flaw.empty()) {
    const int read = static_cast<int>(tour.squares.size());
    return Fault{tour.flaw, fault ? std::min(fault->step, read) : read, tour.marked, false, tour.flaw_line};
  }
  if (!fault && tour.said_closed && !is_closed(tour.squares))
    fault = closing_fault(tour.squares, "it is written as closed, but is not");
  if (!fault) return fault;
  fault->line = tour.line_of(std::min(fault->step, static_cast<int>(tour.squares.size()) - 1));
  if (tour.first_step == 0 && fault->step < std::ssize(tour.squares)) {
    fault->why += fmt::format(" (the grid counts from 0, so step {} is its {})", fault->step + 1, fault->step);
  }
  return fault;
}

}  // namespace ktour
