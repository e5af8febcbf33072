// Blocks that give the step at which each square is visited.
#pragma once

#include <vector>

#include "import/pasted/sieve.hpp"
#include "import/reading.hpp"

namespace ktour::pasted {

// A block cut into rows, without their labels.
class Grid {
 public:
  struct Row {
    std::uint32_t begin, size;
  };

  // Rows end at brackets, semicolons or lines: whichever makes the best rectangle. Lone numbers below them are left
  // out, unless the block is `strict`.
  Grid(const Items& block, bool strict);
  // Rows of a given width, whatever the lines.
  Grid(const Items& block, const Board& board);

  int rows() const { return static_cast<int>(rows_.size()); }
  int cols() const { return cols_; }  // of most rows
  bool is_rectangle() const;
  // Whether there are several rows, and most are as wide as each other.
  bool has_shape() const;

  // The rectangle, with a hole for each '#'. Nothing if that is no board.
  std::optional<Board> board() const;

  // With no `base`, the numbers show it.
  void read(const Board& board, std::optional<int> base, const Sieve& words, ReadTour& tour) const;

 private:
  void cut(Gap gaps);
  std::size_t regular_cells() const;
  void drop_labels();
  std::string misfit(const Board& board, std::uint64_t& line) const;
  template <class Visit>
  void for_each_cell(const Board& board, Visit visit) const;

  const Items& block_;
  std::vector<Row> rows_;
  int cols_ = 0;
};

}  // namespace ktour::pasted
