#include "import/board_reader.hpp"

#include <fmt/format.h>

#include "import/graph_reader.hpp"
#include "import/map_reader.hpp"
#include "import/plain_text.hpp"

namespace ktour {
namespace {

[[noreturn]] void refuse_beside_graph(std::string_view option) {
  throw InputError(fmt::format("‹graph› gives the squares and the moves, so leave out ‹{}›", option));
}

MapOptions map_options(const BoardOptions& options) {
  return {options.piece.value_or(Piece()), options.wrap.value_or(Wrap::none), options.holes};
}

Problem read_squares(const BoardOptions& options, const Control& control) {
  if (options.graph) {
    if (options.board || options.map) refuse_beside_graph(options.board ? "board" : "map");
    const bool with_weights = options.needs_weights && !options.weights;
    const auto* const text = std::get_if<std::string_view>(&*options.graph);
    return text != nullptr ? parse_graph(*text, options.graph_format, control, with_weights)
                           : read_graph(std::get<0>(*options.graph), options.graph_format, control, with_weights);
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

std::optional<MoveWeights> read_weights(const Board& board, const BoardOptions& options) {
  if (!options.weights) return std::nullopt;
  const auto read = [&](ByteSource source) {
    ByteWindow input = plain_text(ByteWindow(std::move(source)), board);
    std::string text;
    for (std::size_t line = 1; const auto next = next_line(input, line); ++line) text.append(*next).push_back('\n');
    return parse_weights(board, text);
  };
  if (const auto* const text = std::get_if<std::string_view>(&*options.weights)) return read(memory_source(*text));
  const std::filesystem::path& path = std::get<0>(*options.weights);
  ByteSource source = file_source(path);
  return blaming_input("weights", path, [&] { return read(std::move(source)); });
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
