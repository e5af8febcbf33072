#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "board/geometry.hpp"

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

  // These throw InputError if the step already has another square, or the prefix is no knight's path.
  void pin(int step, Square square);
  void pin_start(Square square) { pin(0, square); }
  void pin_end(Square square) { pin(length() - 1, square); }
  void pin_prefix(std::span<const Square> squares);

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

  // Whether a tour is a cycle, with no first square and no direction.
  bool counts_cycles() const { return closed && !pinned(); }
  // Whether a tour and its reverse are one.
  bool ignores_direction() const { return undirected || classes || counts_cycles(); }

  bool operator==(const Problem&) const = default;
};

// Rotates a cycle, and reverses it or a path if need be, so that it fits the pins. False if neither direction does.
bool turn_to_fit_pins(const Problem& problem, Tour& tour);

// "closed tours of 6x6 from a6 (row 1, column 1)".
std::string describe(const Problem& problem);

// What counts as one tour: "each cycle once, whatever its first square and direction".
std::string describe_convention(const Problem& problem);

// The same in a word: "directed", "undirected" or "classes".
std::string convention_name(const Problem& problem);

}  // namespace ktour
