#include "board/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>

#include "base/base.hpp"
#include "board/directions.hpp"
#include "board/distances.hpp"
#include "board/vertex_names.hpp"

namespace ktour {
namespace {

template <class T>
void sort_and_drop_repeats(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

int wrapped(int line, int lines) { return line >= 0 && line < lines ? line : (line % lines + lines) % lines; }

}  // namespace

std::vector<Move> directions_of(const Piece& piece) {
  std::vector<Move> moves;
  for (const auto [a, b] : piece.leaps()) {
    moves.insert(moves.end(), {{a, b}, {a, -b}, {-a, b}, {-a, -b}, {b, a}, {b, -a}, {-b, a}, {-b, -a}});
  }
  sort_and_drop_repeats(moves);
  return moves;
}

bool is_roomy_for_its_piece(const Board& board) {
  const std::vector<Move>& leaps = board.piece().leaps();
  const auto fits = [&](Move leap) { return 2 * leap.dcol <= std::min(board.rows(), board.cols()); };
  const auto goes_anywhere = [](Move leap) { return std::gcd(leap.drow + leap.dcol, leap.dcol - leap.drow) == 1; };
  return !board.is_graph() && board.holes().empty() && std::ranges::all_of(leaps, fits) &&
         std::ranges::any_of(leaps, goes_anywhere);
}

Piece::Piece() : leaps_{{1, 2}} {}

Piece::Piece(std::vector<Move> leaps) : leaps_(std::move(leaps)) {
  if (leaps_.empty()) throw InputError("a piece has at least one leap");
  for (Move& leap : leaps_) {
    if (leap.drow > leap.dcol) std::swap(leap.drow, leap.dcol);
    if (leap.drow < 0 || leap.dcol == 0 || leap.dcol > Board::kMostCells) {
      throw InputError(fmt::format("a leap is two numbers from 0 to {}, not both 0", with_commas(Board::kMostCells)));
    }
  }
  sort_and_drop_repeats(leaps_);
}

struct Board::Moves {
  Piece piece;
  Wrap wrap = Wrap::none;
  std::vector<Move> steps;  // each leap in all its directions

  std::vector<std::string> names;  // empty unless it is a graph
  std::map<std::string, Square, std::less<>> by_name;
  std::vector<Edge> edges;
  std::vector<Neighbours> neighbours;

  bool has_colours = true;
  std::vector<bool> colours;  // empty if they are the chessboard's, or there are none
};

Board::Board(int rows, int cols, std::vector<Square> holes) : rows_(rows), cols_(cols), holes_(std::move(holes)) {
  if (rows < 1 || cols < 1) throw InputError("a board has at least 1 row and 1 column, such as 8x8");
  if (std::int64_t{rows} * cols > kMostCells) {
    throw InputError(fmt::format("a board has at most {} squares, such as 5000x5000", with_commas(kMostCells)));
  }
  if (holes_.empty()) return;
  sort_and_drop_repeats(holes_);
  if (holes_.front() < 0 || holes_.back() >= cells()) throw InputError("a hole lies outside the board");
  if (squares() == 0) throw InputError("the board has only holes; it needs at least one square");
  is_hole_.resize(cells());
  for (const Square hole : holes_) is_hole_[hole] = true;
}

Board::Board(int rows, int cols, std::vector<Square> holes, const Piece& piece, Wrap wrap)
    : Board(rows, cols, std::move(holes)) {
  if (piece == Piece() && wrap == Wrap::none) return;
  const auto moves = std::make_shared<Moves>(Moves{piece, wrap, directions_of(piece)});
  moves_ = moves;
  const bool has_odd_seam = (wraps_rows() && rows % 2 == 1) || (wraps_cols() && cols % 2 == 1);
  const auto is_even = [](Move leap) { return (leap.drow + leap.dcol) % 2 == 0; };
  if (!has_odd_seam && std::ranges::none_of(piece.leaps(), is_even)) return;
  // Some move keeps its chessboard colour. A roomy board is in one piece by a leap that changes it, so no other
  // colouring can serve there.
  moves->has_colours = !is_roomy_for_its_piece(*this);
  if (moves->has_colours) find_colours(*moves);
}

Board Board::of_graph(std::vector<std::string> names, const std::vector<Edge>& edges) {
  if (names.empty() || std::ssize(names) > kMostCells) {
    throw InputError(fmt::format("a graph has 1 to {} vertices", with_commas(kMostCells)));
  }
  Board board(1, static_cast<int>(names.size()));
  const auto moves = std::make_shared<Moves>();
  for (Square vertex = 0; vertex < board.cells(); ++vertex) {
    if (const auto fault = fault_of_vertex_name(names[vertex])) throw InputError(*fault);
    if (moves->by_name.emplace(names[vertex], vertex).second) continue;
    throw InputError(fmt::format("each vertex needs a name of its own, but two are {}", quote(names[vertex])));
  }
  moves->names = std::move(names);
  for (const auto& [a, b] : edges) {
    if (!board.has(0, a) || !board.has(0, b)) throw InputError(fmt::format("the edge {}-{} leaves the graph", a, b));
    if (a != b) moves->edges.push_back(edge_between(a, b));
  }
  sort_and_drop_repeats(moves->edges);
  moves->neighbours.resize(board.cells());
  for (const auto& [a, b] : moves->edges) {
    moves->neighbours[a].add(b);
    moves->neighbours[b].add(a);
  }
  board.moves_ = moves;
  board.find_colours(*moves);
  return board;
}

// Colours each component in waves from its least square, until some move joins two squares of one wave.
void Board::find_colours(Moves& moves) const {
  std::vector<bool> reached(cells()), colours(cells());
  std::vector<Square> wave, next;
  for (Square first = 0; first < cells(); ++first) {
    if (reached[first] || is_hole(first)) continue;
    reached[first] = true;
    for (wave.assign(1, first); !wave.empty(); wave.swap(next)) {
      next.clear();
      for (const Square square : wave) {
        for (const Square other : neighbours(square)) {
          if (reached[other] && colours[other] == colours[square]) {
            moves.has_colours = false;
            return;
          }
          if (!reached[other]) next.push_back(other);
          reached[other] = true;
          colours[other] = !colours[square];
        }
      }
    }
  }
  moves.colours = std::move(colours);
}

bool Board::is_graph() const { return !is_plain() && !moves_->names.empty(); }

const Piece& Board::piece() const {
  static const Piece kKnight;
  return is_plain() ? kKnight : moves_->piece;
}

Wrap Board::wrap() const { return is_plain() ? Wrap::none : moves_->wrap; }

const std::vector<std::string>& Board::vertex_names() const { return moves_->names; }

const std::vector<Edge>& Board::edges() const { return moves_->edges; }

std::optional<Square> Board::find_vertex(std::string_view name) const {
  const auto found = moves_->by_name.find(name);
  return found == moves_->by_name.end() ? std::nullopt : std::optional(found->second);
}

bool Board::has_longer_name(std::string_view opening) const {
  const auto next = moves_->by_name.upper_bound(opening);
  return next != moves_->by_name.end() && next->first.starts_with(opening);
}

bool Board::has_colours() const { return is_plain() || moves_->has_colours; }

int Board::other_colour(Square square) const {
  if (!moves_->has_colours) return 0;
  return moves_->colours.empty() ? chess_colour(square) : static_cast<int>(moves_->colours[square]);
}

std::optional<Square> Board::after(Square from, Move move) const {
  int to_row = row(from) + move.drow, to_col = col(from) + move.dcol;
  if (wraps_rows()) to_row = wrapped(to_row, rows_);
  if (wraps_cols()) to_col = wrapped(to_col, cols_);
  if (!has(to_row, to_col)) return std::nullopt;
  return at(to_row, to_col);
}

Neighbours Board::neighbours(Square from) const {
  if (is_graph()) return moves_->neighbours[from];
  Neighbours found;
  if (is_plain()) {
    const int from_row = row(from), from_col = col(from);
    for (const auto [drow, dcol] : kKnightMoves) {
      if (has(from_row + drow, from_col + dcol)) found.add(from + at(drow, dcol));
    }
    return found;
  }
  for (const Move move : moves_->steps) {
    if (const auto to = after(from, move); to && *to != from) found.add(*to);
  }
  if (std::adjacent_find(found.begin(), found.end(), std::greater_equal<>()) == found.end()) return found;
  std::vector<Square> squares(found.begin(), found.end());
  sort_and_drop_repeats(squares);
  found = {};
  for (const Square square : squares) found.add(square);
  return found;
}

bool Board::is_move(Square from, Square to) const {
  if (is_plain()) return std::abs((row(from) - row(to)) * (col(from) - col(to))) == 2;
  if (is_graph()) return std::ranges::binary_search(moves_->neighbours[from], to);
  return from != to && std::ranges::any_of(moves_->steps, [&](Move move) { return after(from, move) == to; });
}

Square Board::least_square() const {
  Square least = 0;
  while (is_hole(least)) ++least;
  return least;
}

std::vector<int> Board::distances_from(Square from) const { return breadth_first_distances(*this, cells(), from); }

bool Board::operator==(const Board& other) const {
  if (rows_ != other.rows_ || cols_ != other.cols_ || holes_ != other.holes_) return false;
  if (moves_ == other.moves_ || is_plain() || other.is_plain()) return moves_ == other.moves_;
  return piece() == other.piece() && wrap() == other.wrap() && vertex_names() == other.vertex_names() &&
         edges() == other.edges();
}

}  // namespace ktour
