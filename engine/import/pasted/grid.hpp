// Blocks that give the step at which each square is visited.
#pragma once

#include <vector>

#include "import/pasted/item.hpp"
#include "import/reading.hpp"

namespace ktour::pasted {

// A block cut into rows, without their labels.
class Grid {
 public:
  struct Row {
    std::uint32_t begin, size;
  };

  // Rows end at brackets, semicolons or lines: whichever makes the best rectangle. Lone numbers around them are left
  // out. With a `width`, they end after so many cells, whatever the lines.
  Grid(const Items& block, const ReadOptions& options, int width = 0);

  int rows() const { return static_cast<int>(rows_.size()); }
  int cols() const { return cols_; }  // of most rows
  Row row(int i) const { return rows_[i]; }
  int odd_rows() const;  // of another width
  // The number in a cell; -1 if there is none.
  int number_at(int row, int col) const;
  // The column of a cell with this number, a move away; -1 if there is none.
  int leap_to(int number, int row, int col) const;
  // Whether there are several rows, and most are as wide as each other.
  bool has_shape() const;

  // The rectangle, with a hole for each '#'. Nothing if that is no board.
  std::optional<Board> board() const;

  void read(const Board& board, const StrayWords& words, ReadTour& tour) const;

 private:
  void cut(Gap gaps);
  std::size_t regular_cells() const;
  void drop_labels();
  std::string misfit(const Board& board, std::uint64_t& line) const;
  template <class Visit>
  void for_each_cell(const Board& board, Visit visit) const;

  const Items& block_;
  const ReadOptions& options_;
  std::vector<Move> directions_;
  std::vector<Row> rows_;
  int cols_ = 0;
};

}  // namespace ktour::pasted
