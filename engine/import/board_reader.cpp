#include "import/board_reader.hpp"

#include <fmt/format.h>

#include "import/graph_reader.hpp"
#include "import/map_reader.hpp"

namespace ktour {
namespace {

[[noreturn]] void refuse_beside_graph(std::string_view option) {
  throw InputError(fmt::format("‹graph› gives the squares and the moves, so leave out ‹{}›", option));
}

MapOptions map_options(const BoardOptions& options) { return {options.piece.value_or(Piece()), options.holes}; }

Problem read_squares(const BoardOptions& options, const Control& control) {
  if (options.graph) {
    if (options.board || options.map) refuse_beside_graph(options.board ? "board" : "map");
    const auto* const text = std::get_if<std::string_view>(&*options.graph);
    return text != nullptr ? parse_graph(*text, options.graph_format, control)
                           : read_graph(std::get<0>(*options.graph), options.graph_format, control);
  }
  if (!options.map) return {options.board.value_or(Board())};
  if (options.board) throw InputError("‹map› gives the board, so leave out ‹board›");
  const auto* const text = std::get_if<std::string_view>(&*options.map);
  return text != nullptr ? parse_map(*text, map_options(options), control)
                         : read_map(std::get<0>(*options.map), map_options(options), control);
}

}  // namespace

Problem read_board(const BoardOptions& options, const Control& control) {
  return with_piece_and_wrap(read_squares(options, control), options);
}

std::vector<Problem> read_boards(const BoardOptions& options, const Control& control) {
  const auto* const path = options.map ? std::get_if<std::filesystem::path>(&*options.map) : nullptr;
  if (path == nullptr || options.board || options.graph) return {read_board(options, control)};
  return read_maps(*path, map_options(options), control);
}

Problem with_piece_and_wrap(Problem problem, const BoardOptions& options) {
  if (options.holes && !options.map) throw InputError("‹holes› says how to read a ‹map›; add that, or leave it out");
  if (options.graph_format && !options.graph)
    throw InputError("‹graph-format› says how to read the file of a ‹graph›; add that, or leave it out");
  if (!options.piece && !options.wrap) return problem;
  const Board& board = problem.board;
  if (board.is_graph()) refuse_beside_graph(options.piece ? "piece" : "wrap");
  problem.board = Board(board.rows(), board.cols(), board.holes(), options.piece.value_or(board.piece()),
                        options.wrap.value_or(board.wrap()));
  return problem;
}

}  // namespace ktour
