// A large rectangle is cut into tiles of at most four sizes, and a closed tour of each size is found by search. Every
// tile is joined by a 2-opt move to the tile on its left, or else to the one above. That is always possible:
// a corner has only two moves, so the neighbour's are known, and the tile's tour is made to hold the move that matches.
//
// An odd board has one odd tile. Its tour is open, and it is put where the problem's tour has to end.
#include "construct/tiles.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "construct/repair.hpp"

namespace ktour::construct {
namespace {

constexpr int kTileSide = 8;

// One side of the board, cut into bands of kTileSide. The band that holds `place` takes the remainder too.
class Bands {
 public:
  Bands(int length, int place)
      : count_(std::max(1, length / kTileSide)),
        wide_(std::min(place / kTileSide, count_ - 1)),
        remainder_(length - count_ * kTileSide) {}

  int count() const { return count_; }
  int start(int band) const { return band * kTileSide + (band > wide_ ? remainder_ : 0); }
  int size(int band) const { return start(band + 1) - start(band); }

 private:
  int count_, wide_, remainder_;
};

// Both moves leave the square diagonally next to a tile's top-left corner.
struct Joint {
  Move own;     // to the edge that the tile shares with its neighbour
  Move bridge;  // to the neighbour's corner
};
constexpr Joint kToTheLeft{{2, -1}, {-1, -2}}, kUpwards{{-1, 2}, {-2, -1}};

// A tile's moves, from squares given as on the whole board for a tile at its top left.
std::vector<KnightEdge> tile_moves(const Board& whole, const Board& tile, Joint joint, std::uint64_t seed,
                                   WorkMeter& meter) {
  const Problem problem{.board = tile, .closed = tile.cells() % 2 == 0};
  EdgeSet edges(problem);
  edges.insist_on({tile.at(1, 1), direction_of(joint.own)});
  Random random(seed);
  for (Square square = 0; square < tile.cells(); ++square)
    edges.offer({square, static_cast<Direction>(random.below(8))});
  repair(edges, seed, meter);
  std::vector<KnightEdge> moves;
  for (Square square = 0; square < tile.cells(); ++square) {
    for (const Direction direction : edges.made(square) & kDownwards) {
      moves.push_back({whole.at(tile.row(square), tile.col(square)), direction});
    }
  }
  return moves;
}

}  // namespace

void lay_tiles(EdgeSet& edges, std::uint64_t seed, WorkMeter& meter) {
  const Board& board = edges.board();
  const Square end = edges.problem().pinned() ? edges.problem().pins.begin()->second : board.cells() - 1;
  const Bands rows(board.rows(), board.row(end)), cols(board.cols(), board.col(end));
  std::map<std::tuple<int, int, bool>, std::vector<KnightEdge>> kinds;
  for (int row = 0; row < rows.count(); ++row) {
    for (int col = 0; col < cols.count(); ++col) {
      meter.spend(100);
      const Joint joint = col > 0 ? kToTheLeft : kUpwards;
      std::vector<KnightEdge>& moves = kinds[{rows.size(row), cols.size(col), col > 0}];
      if (moves.empty()) moves = tile_moves(board, {rows.size(row), cols.size(col)}, joint, seed, meter);
      const Square corner = board.at(rows.start(row), cols.start(col));
      for (const KnightEdge move : moves) edges.offer({corner + move.from, move.direction});
      edges.try_two_opt({corner + board.at(1, 1), direction_of(joint.bridge)});
    }
  }
}

}  // namespace ktour::construct
