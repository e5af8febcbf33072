// Any text is refused, or gives squares of the board whose names read back.
#include <cstdlib>

#include "base/base.hpp"
#include "board/board.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ktour;
  // A first line may give the board.
  std::string_view text(reinterpret_cast<const char*>(data), size);
  Board board(9, 30, {4});
  std::vector<Square> squares;
  try {
    if (const std::size_t end = text.find('\n'); end != std::string_view::npos) {
      board = parse_board(text.substr(0, end));
      text.remove_prefix(end + 1);
    }
    squares = parse_squares(board, text);
    squares.push_back(parse_square(board, text));
  } catch (const InputError&) {
    // A refusal is an answer.
  }
  for (const Square square : squares) {
    if (parse_square(board, square_name(board, square)) != square) std::abort();
  }
  return 0;
}
