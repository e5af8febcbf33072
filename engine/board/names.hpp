// Boards and squares as people write them. The parsers throw InputError, saying what would be right.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "board/geometry.hpp"

namespace ktour {

// Column 0 is "a", 25 is "z", 26 is "aa".
std::string file_name(int col);

// "a1" is the bottom-left square. A graph's vertex has its own name.
std::string square_name(const Board& board, Square square);

// The same for a message, where a vertex's name must not be taken for a marked option.
std::string shown_name(const Board& board, Square square);

// "a1-b3", for a message.
std::string move_name(const Board& board, Edge move);

// "half-turn", "left-right" and so on. Both quarter turns are "quarter-turn".
std::string_view name_of(Symmetry symmetry);
Symmetry parse_symmetry(std::string_view text);

// "king", or else the leaps: "1,5", "0,1+1,2".
std::string name_of(const Piece& piece);
Piece parse_piece(std::string_view text);

// "cols", "rows", "both" or "none".
std::string_view name_of(Wrap wrap);
Wrap parse_wrap(std::string_view text);

// "knight's move", "king's move", or just "move" for a graph or a piece with no name.
std::string move_words(const Board& board);

// The option that makes the board other than plain: "‹graph›", "‹piece king›" or "‹wrap cols›".
std::string option_beyond_plain(const Board& board);

// "a5 (row 1, column 1)", or "vertex 7".
std::string describe(const Board& board, Square square);

// "8x8", "8x8 with 3 holes", "8x8 (king, columns wrapped)" or "a graph of 8 vertices and 12 edges".
std::string describe(const Board& board);

void require_square(const Board& board, Square index);

// "8x8", "8", "8*8" or "xiangqi".
Board parse_board(std::string_view text);

// "a1", or "row,col" from 1 at the top left. A hole is refused. On a graph, the name of a vertex.
Square parse_square(const Board& board, std::string_view text);

// Several squares in either form, with any punctuation between them.
std::vector<Square> parse_squares(const Board& board, std::string_view text);

// Pairs of squares: "a1-b3 c3-d5". A chain such as "a1-b3-c5" is two. Whether they are moves is not checked.
std::vector<Edge> parse_moves(const Board& board, std::string_view text);

}  // namespace ktour
