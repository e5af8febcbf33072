#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "board/statistic.hpp"

namespace ktour {

// Which sequences of squares are tours, and which of them are the same tour.
struct Problem {
  Board board;
  // The square at a step, from step 0. A start, an end, a prefix and a map's clues are all pins.
  std::map<int, Square> pins;
  bool closed = false;
  bool undirected = false;
  bool classes = false;
  bool strict_warnsdorff = false;
  // Moves that a tour makes, or never makes, at any step and in either direction, as edge_between gives them. The
  // closing move counts only if the problem is closed. They are not pins.
  std::set<Edge> required, forbidden;
  // One of kNamedSymmetries, which must leave a tour's set of moves unchanged. With `classes`, a class counts if it
  // holds such a tour, and its least member is written even if that is another.
  std::optional<Symmetry> symmetry;
  ScoreConditions where;
  std::optional<MoveWeights> weights;  // only where a statistic is asked for that needs them

  // These throw InputError if the step already has another square, or the prefix is no path of moves.
  void pin(int step, Square square);
  void pin_start(Square square) { pin(0, square); }
  void pin_end(Square square) { pin(length() - 1, square); }
  void pin_prefix(std::span<const Square> squares);
  // These throw InputError if no move joins the squares, or the move is both required and forbidden.
  void require(Square a, Square b);
  void forbid(Square a, Square b);

  // Throws InputError for options that cannot be combined.
  void validate() const;

  int length() const { return board.squares(); }
  bool pinned() const { return !pins.empty(); }
  std::optional<Square> pin_at(int step) const;
  std::optional<Square> start() const { return pin_at(0); }
  std::optional<Square> end() const { return pin_at(length() - 1); }
  // The squares pinned from step 0 on without a gap.
  Tour prefix() const;
  // Whether some pin is neither in the prefix nor the end.
  bool has_inner_clues() const;

  bool has_move_conditions() const { return !required.empty() || !forbidden.empty(); }
  bool is_required(Square a, Square b) const { return required.contains(edge_between(a, b)); }
  bool is_forbidden(Square a, Square b) const { return forbidden.contains(edge_between(a, b)); }
  // The board's moves and neighbours, less those that are forbidden.
  bool is_move(Square a, Square b) const { return board.is_move(a, b) && !is_forbidden(a, b); }
  Neighbours neighbours(Square from) const;

  // Whether a tour is a cycle, with no first square and no direction.
  bool counts_cycles() const { return closed && !pinned(); }
  // Whether a tour and its reverse are one.
  bool ignores_direction() const { return undirected || classes || counts_cycles(); }

  bool operator==(const Problem&) const = default;
};

// The problem with neither `where` nor `weights`. The methods find its tours, and census/ scores them.
Problem without_scores(Problem problem);

// The squares of each two pins at consecutive steps, in the order of the steps; a closed tour's last step is followed
// by its first.
std::vector<Edge> pinned_edges(const Problem& problem);

// The moves that every tour makes, each once: the pinned edges, and then the other required moves.
std::vector<Edge> forced_edges(const Problem& problem);

// Whether the sequence makes every required move and no forbidden one.
bool meets_move_conditions(const Problem& problem, std::span<const Square> tour);

// Rotates a cycle, and reverses it or a path if need be, so that it fits the pins. False if neither direction does.
bool turn_to_fit_pins(const Problem& problem, Tour& tour);

// "closed tours of 6x6 from a6 (row 1, column 1)".
std::string describe(const Problem& problem);

// What counts as one tour: "each cycle once, whatever its first square and direction".
std::string describe_convention(const Problem& problem);

// The same in a word: "directed", "undirected" or "classes".
std::string convention_name(const Problem& problem);

}  // namespace ktour
