#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "base/base.hpp"
#include "board/board.hpp"
#include "search/kernels.hpp"
#include "search/timetable.hpp"

namespace ktour {

// Whether the board is small enough to search, count or sample. The second throws InputError if it is not.
bool is_searchable(const Board& board);
void require_searchable(const Board& board);

namespace search {

// Some of a square's moves: bit i stands for kKnightMoves[i].
using MoveSet = std::uint8_t;
inline constexpr MoveSet kEveryMove = 0xFF;

// A quick way to some tour of a problem, from a seed. It may fail, but its effort is bounded.
using Guide = std::optional<Tour> (*)(const Problem&, std::uint64_t);

// The tables for searching one problem. Workers share it and never change it.
struct SearchContext {
  explicit SearchContext(Problem searched, std::uint64_t tie_seed = 0, Isa instructions = active_isa(),
                         Guide first_tours = nullptr);

  // The square that a move leads to. Off the board or into a hole, that is `from` itself, which is always visited.
  Square after(Square from, int move) const { return destinations[from][move]; }
  int move_between(Square from, Square to) const {
    return static_cast<int>(std::ranges::find(destinations[from], to) - destinations[from].begin());
  }
  bool fits_one_word() const { return words == 1; }

  Problem problem;
  std::uint64_t seed;
  Isa isa;
  Guide guide;
  int words;
  bool has_obstacle;
  Timetable timetable;
  Tour prefix;
  std::vector<Square> starts;
  std::vector<std::array<Square, 8>> destinations;
  std::vector<std::vector<Square>> images;  // by symmetry of the board and cell; the identity first
  WideSet squares;
  Shifts<WideSet> wide_shifts;
  Shifts<Word> shifts;  // if it fits one word
};

inline bool contains(const WideSet& set, Square square) {
  return (set.words[static_cast<unsigned>(square) / kWordBits] >> (square & (kWordBits - 1)) & 1) != 0;
}

inline void flip(WideSet& set, Square square) {
  set.words[static_cast<unsigned>(square) / kWordBits] ^= bit(square & (kWordBits - 1));
}

}  // namespace search
}  // namespace ktour
