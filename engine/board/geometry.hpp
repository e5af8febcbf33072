#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace ktour {

// A square's index: row * columns + column, from 0 at the top left, holes counted.
using Square = std::int32_t;

// The squares in the order of their visits.
using Tour = std::vector<Square>;

// Two squares that a move joins.
using Edge = std::pair<Square, Square>;

// The form in which an edge is stored and compared: the lesser square first.
constexpr Edge edge_between(Square a, Square b) { return a < b ? Edge{a, b} : Edge{b, a}; }

struct Move {
  int drow = 0, dcol = 0;
  bool operator==(const Move&) const = default;
};

using MoveOrder = std::array<Move, 8>;

// From any square, these lead to squares in rising order. Move 7 - i undoes move i.
inline constexpr MoveOrder kKnightMoves{{{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}};

// Up to eight squares, without an allocation.
class Neighbours {
 public:
  void add(Square square) { squares_[size_++] = square; }
  int size() const { return size_; }
  Square operator[](int i) const { return squares_[i]; }
  const Square* begin() const { return squares_.data(); }
  const Square* end() const { return squares_.data() + size_; }

 private:
  std::array<Square, 8> squares_{};
  int size_ = 0;
};

// A rectangle of cells. A cell is a square or a hole.
class Board {
 public:
  static constexpr std::int64_t kMostCells = 25'000'000;

  Board() : Board(8, 8) {}
  // Throws InputError for a side under 1, too many cells, or no square at all.
  Board(int rows, int cols, std::vector<Square> holes = {});

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int cells() const { return rows_ * cols_; }
  int squares() const { return cells() - static_cast<int>(holes_.size()); }

  const std::vector<Square>& holes() const { return holes_; }  // in rising order
  bool is_hole(Square cell) const { return !is_hole_.empty() && is_hole_[cell]; }
  Square least_square() const;

  int row(Square square) const { return square / cols_; }
  int col(Square square) const { return square % cols_; }
  Square at(int row, int col) const { return row * cols_ + col; }
  bool has(int row, int col) const {
    return row >= 0 && row < rows_ && col >= 0 && col < cols_ && !is_hole(at(row, col));
  }

  // 0 for the colour of the top-left cell, 1 for the other. Every move changes it.
  int colour(Square square) const { return (row(square) + col(square)) & 1; }

  std::optional<Square> after(Square from, Move move) const;
  Neighbours neighbours(Square from) const;  // in the order of kKnightMoves
  bool is_move(Square from, Square to) const;

  // The fewest moves from `from` to each cell; -1 where there is no way.
  std::vector<int> distances_from(Square from) const;

  bool operator==(const Board&) const = default;

 private:
  int rows_, cols_;
  std::vector<Square> holes_;
  std::vector<bool> is_hole_;  // empty on a whole rectangle, which may be huge
};

// A rotation or reflection of the rectangle: the transposition first, then the flips.
struct Symmetry {
  bool flip_rows = false, flip_cols = false, transpose = false;

  Square operator()(const Board& board, Square square) const;
  Edge operator()(const Board& board, Edge edge) const;
  // Whether it maps the rectangle onto itself, and holes onto holes.
  bool keeps(const Board& board) const;
  bool is_quarter_turn() const { return transpose && flip_rows != flip_cols; }
  bool operator==(const Symmetry&) const = default;
};

// The six that a tour can be asked to have. A tour that one quarter turn keeps is kept by the other too.
inline constexpr Symmetry kHalfTurn{true, true, false}, kQuarterTurn{false, true, true}, kLeftRight{false, true, false},
    kTopBottom{true, false, false}, kDiagonal{false, false, true}, kAntidiagonal{true, true, true};
inline constexpr std::array kNamedSymmetries{kHalfTurn, kQuarterTurn, kLeftRight, kTopBottom, kDiagonal, kAntidiagonal};

}  // namespace ktour
