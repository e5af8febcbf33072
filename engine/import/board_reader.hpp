// The board that a front end's options describe.
#pragma once

#include <vector>

#include "base/base.hpp"
#include "board/board.hpp"
#include "board/board_options.hpp"

namespace ktour {

// The board, by default the chessboard, with a map's clues as pins. Both throw InputError for options that clash.
Problem read_board(const BoardOptions& options, const Control& control = {});

// The same, but a map's file may hold several. Their piece and wrap may still have to be added.
std::vector<Problem> read_boards(const BoardOptions& options, const Control& control = {});

// Those of the options' file of weights, if they have one. They take the place of a graph's own.
std::optional<MoveWeights> read_weights(const Board& board, const BoardOptions& options);

// The problem with the piece and the wrap of the options, where they have any.
Problem with_piece_and_wrap(Problem problem, const BoardOptions& options);

}  // namespace ktour
