#include "board/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/base.hpp"
#include "board/board_range.hpp"
#include "board/graph_format.hpp"
#include "board/vertex_names.hpp"

namespace ktour {
namespace {

bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

// Reads lower-cased text from left to right. Values too large for any board saturate.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(lower_case(text)) {}

  bool done() const { return at_ == text_.size(); }

  bool take(std::string_view word) {
    if (text_.compare(at_, word.size(), word) != 0) return false;
    at_ += word.size();
    return true;
  }
  bool take_any(std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return take(word); });
  }
  void skip_blanks() {
    while (take_any({" ", "\t", "\r", "\n", "\u00a0", "\u3000"})) continue;
  }
  void skip_separators() {
    do skip_blanks();
    while (take_any({"(", ")", "[", "]", "{", "}", "（", "）", ",", "，", ";"}));
  }
  void skip_punctuation() {
    do skip_separators();
    while (take_any({"->", "→"}) || take_dash());
  }
  // Skips to the next square, and tells whether a dash or an arrow joins it to the last.
  bool take_link() {
    skip_separators();
    const bool is_linked = take_any({"->", "→", "-", "–"});
    skip_separators();
    return is_linked;
  }

  std::optional<int> number() { return run(is_digit, 10, '0'); }
  std::optional<int> file() { return run(is_letter, 26, 'a' - 1); }

 private:
  // A dash joins squares, as in "a1-b3"; before a digit it would be a minus sign.
  bool take_dash() { return at_ > 0 && at_ + 1 < text_.size() && !is_digit(text_[at_ + 1]) && take("-"); }

  std::optional<int> run(bool (*belongs)(char), int base, char zero) {
    if (done() || !belongs(text_[at_])) return std::nullopt;
    std::int64_t value = 0;
    while (!done() && belongs(text_[at_])) value = std::min(value * base + text_[at_++] - zero, Board::kMostCells + 1);
    return static_cast<int>(value);
  }

  std::string text_;
  std::size_t at_ = 0;
};

std::string square_range(const Board& board) {
  return fmt::format("a1 to {}{}, or row,col from 1,1 to {},{}", file_name(board.cols() - 1), board.rows(),
                     board.rows(), board.cols());
}

Square scan_square(const Board& board, Scanner& scanner, std::string_view subject) {
  const auto file = scanner.file();
  const auto row = file ? std::nullopt : scanner.number();
  scanner.skip_blanks();
  if (row) scanner.take_any({",", "，"});
  scanner.skip_blanks();
  const auto last = scanner.number();
  if (!last || (!file && !row)) throw InputError(fmt::format("{} is no square; use {}", subject, square_range(board)));

  const int r = file ? board.rows() - *last : *row - 1, c = (file ? *file : *last) - 1;
  if (r < 0 || r >= board.rows() || c < 0 || c >= board.cols()) {
    throw InputError(
        fmt::format("{} is off the {}x{} board; use {}", subject, board.rows(), board.cols(), square_range(board)));
  }
  if (!board.has(r, c)) {
    throw InputError(fmt::format("{} is a hole; choose a square of the map", describe(board, board.at(r, c))));
  }
  return board.at(r, c);
}

[[noreturn]] void refuse_board(std::string_view text) {
  throw InputError(is_board_range(text)
                       ? "a range has one rising side, as in 5x1..60 or 1..60x5, or is of square boards, as 4..9"
                       : "a board is ROWSxCOLUMNS such as 5x6, one side such as 8, or xiangqi");
}

struct NamedPiece {
  std::string_view name, leaps;
};

constexpr NamedPiece kNamedPieces[] = {{"knight", "1,2"},        {"king", "0,1+1,1"}, {"wazir", "0,1"},
                                       {"camel", "1,3"},         {"zebra", "2,3"},    {"giraffe", "1,4"},
                                       {"fiveleaper", "0,5+3,4"}};
constexpr std::array<std::string_view, 4> kWrapNames{"none", "cols", "rows", "both"};

}  // namespace

std::string file_name(int col) {
  std::string name;
  for (int rest = col + 1; rest > 0; rest = (rest - 1) / 26) {
    name.insert(name.begin(), static_cast<char>('a' + (rest - 1) % 26));
  }
  return name;
}

std::string square_name(const Board& board, Square square) {
  if (board.is_graph()) return board.vertex_names()[square];
  return file_name(board.col(square)) + std::to_string(board.rows() - board.row(square));
}

std::string shown_name(const Board& board, Square square) { return unmarked(square_name(board, square)); }

std::string move_name(const Board& board, Edge move) {
  return fmt::format("{}-{}", shown_name(board, move.first), shown_name(board, move.second));
}

std::string_view name_of(Symmetry symmetry) {
  if (symmetry.is_quarter_turn()) return "quarter-turn";
  if (symmetry.transpose) return symmetry.flip_rows ? "antidiagonal" : "diagonal";
  if (symmetry.flip_rows) return symmetry.flip_cols ? "half-turn" : "top-bottom";
  return symmetry.flip_cols ? "left-right" : "identity";
}

Symmetry parse_symmetry(std::string_view text) {
  for (const Symmetry symmetry : kNamedSymmetries) {
    if (name_of(symmetry) == lower_case(text)) return symmetry;
  }
  throw InputError("the symmetries are half-turn, quarter-turn, left-right, top-bottom, diagonal and antidiagonal");
}

std::string name_of(const Piece& piece) {
  std::string leaps;
  for (const Move leap : piece.leaps()) leaps += fmt::format("{}{},{}", leaps.empty() ? "" : "+", leap.drow, leap.dcol);
  const auto* const named = std::ranges::find(kNamedPieces, leaps, &NamedPiece::leaps);
  return named == std::end(kNamedPieces) ? leaps : std::string(named->name);
}

Piece parse_piece(std::string_view text) {
  const auto refuse = [] {
    throw InputError(
        "a piece is knight, king, wazir, camel, zebra, giraffe, fiveleaper, or leaps such as 1,4 or 0,1+1,1");
  };
  Scanner scanner(text);
  std::vector<Move> leaps;
  do {
    scanner.skip_separators();
    const auto* const named =
        std::ranges::find_if(kNamedPieces, [&](const NamedPiece& piece) { return scanner.take(piece.name); });
    if (named != std::end(kNamedPieces)) {
      const Piece part = parse_piece(named->leaps);
      leaps.insert(leaps.end(), part.leaps().begin(), part.leaps().end());
    } else {
      const auto rows = scanner.number();
      scanner.skip_separators();
      const auto cols = scanner.number();
      if (!rows || !cols) refuse();
      leaps.push_back({rows.value_or(0), cols.value_or(0)});
    }
    scanner.skip_separators();
  } while (scanner.take("+"));
  if (!scanner.done()) refuse();
  return Piece(std::move(leaps));
}

std::string_view name_of(Wrap wrap) { return kWrapNames[static_cast<std::size_t>(wrap)]; }

Wrap parse_wrap(std::string_view text) {
  const auto* const found = std::ranges::find(kWrapNames, lower_case(text));
  if (found != kWrapNames.end()) return static_cast<Wrap>(found - kWrapNames.begin());
  throw InputError("give cols to join the left and right edges, rows to join top and bottom, or both");
}

GraphFormat parse_graph_format(std::string_view text) {
  constexpr std::array<std::string_view, 7> kNames{"edges",  "neighbours", "matrix", "dimacs",
                                                   "tsplib", "mtx",        "graph6"};
  const std::string name = lower_case(text);
  const auto* const found = std::ranges::find(kNames, name == "neighbors" ? "neighbours"
                                                      : name == "sparse6" ? "graph6"
                                                                          : name);
  if (found != kNames.end()) return static_cast<GraphFormat>(found - kNames.begin());
  throw InputError("the formats of a graph are edges, neighbours, matrix, dimacs, tsplib, mtx and graph6");
}

std::string move_words(const Board& board) {
  const std::string piece = name_of(board.piece());
  return board.is_graph() || is_digit(piece.front()) ? "move" : piece + "'s move";
}

std::string option_beyond_plain(const Board& board) {
  if (board.is_graph()) return "‹graph›";
  if (board.piece() != Piece()) return fmt::format("‹piece {}›", name_of(board.piece()));
  return fmt::format("‹wrap {}›", name_of(board.wrap()));
}

std::string describe(const Board& board, Square square) {
  if (board.is_graph()) return fmt::format("vertex {}", shown_name(board, square));
  return fmt::format("{} (row {}, column {})", square_name(board, square), board.row(square) + 1,
                     board.col(square) + 1);
}

std::string describe(const Board& board) {
  if (board.is_graph()) {
    return fmt::format("a graph of {} {} and {}", with_commas(board.cells()),
                       board.cells() == 1 ? "vertex" : "vertices", counted(board.edges().size(), "edge"));
  }
  std::string size = fmt::format("{}x{}", board.rows(), board.cols());
  if (!board.is_plain()) {
    constexpr std::array kWraps{"", ", columns wrapped", ", rows wrapped", ", rows and columns wrapped"};
    const std::string piece = name_of(board.piece());
    size += fmt::format(" ({}{}{})", is_digit(piece.front()) ? "leaper " : "", piece,
                        kWraps[static_cast<std::size_t>(board.wrap())]);
  }
  return board.holes().empty() ? size : fmt::format("{} with {}", size, counted(board.holes().size(), "hole"));
}

void require_square(const Board& board, Square index) {
  if (index < 0 || index >= board.cells() || board.is_hole(index)) {
    throw InputError(fmt::format("index {} is no square of {}", index, describe(board)));
  }
}

BoardRange parse_board_range(std::string_view text) {
  if (lower_case(text) == "xiangqi") return {10, 9};
  Scanner scanner(text);
  BoardRange range;
  int ranges = 0;
  const auto number = [&] {
    scanner.skip_blanks();
    const std::optional<int> value = scanner.number();
    scanner.skip_blanks();
    if (!value) refuse_board(text);
    if (*value == 0) throw InputError("a board has at least 1 row and 1 column, such as 8x8");
    return *value;
  };
  const auto side = [&] {
    const int first = number();
    if (!scanner.take("..")) return first;
    range.first = first;
    range.last = number();
    ++ranges;
    return 0;
  };
  range.rows = side();
  range.cols = scanner.take_any({"x", "*", "×"}) ? side() : range.rows;
  if (!scanner.done() || ranges > 1 || range.first > range.last) refuse_board(text);
  return range;
}

Board parse_board(std::string_view text) {
  if (is_board_range(text)) throw InputError("give one board here; only an exact count takes a range");
  return parse_board_range(text).at(1);
}

Square parse_square(const Board& board, std::string_view text) {
  if (board.is_graph()) return parse_vertex(board, text);
  Scanner scanner(text);
  scanner.skip_punctuation();
  const Square square = scan_square(board, scanner, "that");
  scanner.skip_punctuation();
  if (!scanner.done()) throw InputError(fmt::format("give one square: {}", square_range(board)));
  return square;
}

std::vector<Square> parse_squares(const Board& board, std::string_view text) {
  if (board.is_graph()) return parse_vertices(board, text);
  Scanner scanner(text);
  std::vector<Square> squares;
  scanner.skip_punctuation();
  do {
    squares.push_back(scan_square(board, scanner, fmt::format("item {}", squares.size() + 1)));
    scanner.skip_punctuation();
  } while (!scanner.done());
  return squares;
}

std::vector<Edge> parse_moves(const Board& board, std::string_view text) {
  if (board.is_graph()) return parse_edges(board, text);
  Scanner scanner(text);
  std::vector<Edge> moves;
  const auto next_square = [&] {
    if (scanner.done()) throw InputError("a move is two squares, as in \"a1-b3 c3-d5\"");
    return scan_square(board, scanner, fmt::format("a part of move {}", moves.size() + 1));
  };
  scanner.skip_separators();
  do {
    Square from = next_square();
    scanner.take_link();
    do {
      const Square to = next_square();
      moves.emplace_back(std::exchange(from, to), to);
    } while (scanner.take_link());
  } while (!scanner.done());
  return moves;
}

}  // namespace ktour
