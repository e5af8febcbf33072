#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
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
  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 of the generated comparison for a pointer
  auto operator<=>(const Move&) const = default;
};

using MoveOrder = std::array<Move, 8>;

// From any square, these lead to squares in rising order. Move 7 - i undoes move i.
inline constexpr MoveOrder kKnightMoves{{{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}};

// A leaper. It makes each leap in all directions, so {1, 2} is the knight's eight moves.
class Piece {
 public:
  Piece();  // the knight
  // Throws InputError if there is no leap, or one is 0,0, negative or longer than any board.
  explicit Piece(std::vector<Move> leaps);

  // Each once and in rising order, with drow <= dcol.
  const std::vector<Move>& leaps() const { return leaps_; }

  bool operator==(const Piece&) const = default;

 private:
  std::vector<Move> leaps_;
};

// The edges of the board that are joined: with `cols`, the last column is followed by the first.
enum class Wrap : std::uint8_t { none, cols, rows, both };

// A list of squares that allocates only beyond eight.
class Neighbours {
 public:
  void add(Square square) {
    if (size_ == kFew) many_.assign(few_.begin(), few_.end());
    size_ < kFew ? void(few_[size_] = square) : many_.push_back(square);
    ++size_;
  }
  int size() const { return size_; }
  Square operator[](int i) const { return begin()[i]; }
  const Square* begin() const { return size_ <= kFew ? few_.data() : many_.data(); }
  const Square* end() const { return begin() + size_; }

 private:
  static constexpr int kFew = 8;

  std::array<Square, kFew> few_{};
  int size_ = 0;
  std::vector<Square> many_;
};

// A rectangle of cells, and the moves between them. A cell is a square or a hole. The moves are a knight's, or those
// of another piece or across joined edges, or the edges of a graph, whose vertices are then the squares of one row.
class Board {
 public:
  static constexpr std::int64_t kMostCells = 25'000'000;

  Board() : Board(8, 8) {}
  // Throws InputError for a side under 1, too many cells, or no square at all.
  Board(int rows, int cols, std::vector<Square> holes = {});
  Board(int rows, int cols, std::vector<Square> holes, const Piece& piece, Wrap wrap);
  // Repeated edges and loops are passed over. Throws InputError for no vertex, a bad name or an index out of range.
  static Board of_graph(std::vector<std::string> names, const std::vector<Edge>& edges);

  // Whether it is a knight on an unwrapped board. Every rule that holds only there must stand behind this test.
  bool is_plain() const { return moves_ == nullptr; }
  bool is_graph() const;

  // A graph has neither; it answers the knight, unwrapped.
  const Piece& piece() const;
  Wrap wrap() const;
  bool wraps_rows() const { return wrap() == Wrap::rows || wrap() == Wrap::both; }
  bool wraps_cols() const { return wrap() == Wrap::cols || wrap() == Wrap::both; }

  // Only for a graph.
  const std::vector<std::string>& vertex_names() const;
  std::optional<Square> find_vertex(std::string_view name) const;
  bool has_longer_name(std::string_view opening) const;
  const std::vector<Edge>& edges() const;  // as edge_between gives them, in rising order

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

  // Whether the squares have two colours that every move changes. If not, each square has colour 0.
  bool has_colours() const;
  // 0 or 1. On a plain board, 0 is the colour of the top-left cell.
  int colour(Square square) const { return is_plain() ? chess_colour(square) : other_colour(square); }

  // Across a joined edge if need be. Nothing off the board or in a hole.
  std::optional<Square> after(Square from, Move move) const;
  // In rising order, each once, and never `from` itself. On a plain board that is the order of kKnightMoves.
  Neighbours neighbours(Square from) const;
  bool is_move(Square from, Square to) const;

  // The fewest moves from `from` to each cell; -1 where there is no way.
  std::vector<int> distances_from(Square from) const;

  bool operator==(const Board& other) const;

 private:
  struct Moves;

  int chess_colour(Square square) const { return (row(square) + col(square)) & 1; }
  int other_colour(Square square) const;
  void find_colours(Moves& moves) const;

  int rows_, cols_;
  std::vector<Square> holes_;
  std::vector<bool> is_hole_;           // empty on a whole rectangle, which may be huge
  std::shared_ptr<const Moves> moves_;  // null on a plain board
};

// A rotation or reflection of the rectangle: the transposition first, then the flips.
struct Symmetry {
  bool flip_rows = false, flip_cols = false, transpose = false;

  Square operator()(const Board& board, Square square) const;
  Edge operator()(const Board& board, Edge edge) const;
  // Whether it maps the rectangle onto itself, holes onto holes and joined edges onto joined edges. Only the identity
  // keeps a graph.
  bool keeps(const Board& board) const;
  bool is_quarter_turn() const { return transpose && flip_rows != flip_cols; }
  bool operator==(const Symmetry&) const = default;
};

// The six that a tour can be asked to have. A tour that one quarter turn keeps is kept by the other too.
inline constexpr Symmetry kHalfTurn{true, true, false}, kQuarterTurn{false, true, true}, kLeftRight{false, true, false},
    kTopBottom{true, false, false}, kDiagonal{false, false, true}, kAntidiagonal{true, true, true};
inline constexpr std::array kNamedSymmetries{kHalfTurn, kQuarterTurn, kLeftRight, kTopBottom, kDiagonal, kAntidiagonal};

}  // namespace ktour
