// The benchmark's yardstick: good plain backtracking on one thread, which shares no code with the engine. It counts
// the first ten million closed tours from a corner of the chessboard, and writes none.
#include <array>
#include <bit>
#include <cstdint>
#include <iostream>

namespace {

using Squares = std::uint64_t;

constexpr std::uint64_t kWanted = 10'000'000;
constexpr Squares kCorner = 1, kFileA = 0x0101010101010101;

template <int kFiles, int kRanks>
constexpr Squares shifted(Squares set) {
  constexpr Squares kLeaving = kFileA * (kFiles > 0 ? 0xFF00 >> kFiles & 0xFF : (1 << -kFiles) - 1);
  constexpr int kBits = 8 * kRanks + kFiles;
  if constexpr (kBits > 0) return (set & ~kLeaving) << kBits;
  if constexpr (kBits < 0) return (set & ~kLeaving) >> -kBits;
}

constexpr std::array<Squares, 8> jumps(Squares set) {
  return {shifted<1, 2>(set), shifted<1, -2>(set), shifted<-1, 2>(set), shifted<-1, -2>(set),
          shifted<2, 1>(set), shifted<2, -1>(set), shifted<-2, 1>(set), shifted<-2, -1>(set)};
}

constexpr std::array<Squares, 64> kNeighbours = [] {
  std::array<Squares, 64> table{};
  for (int square = 0; square < 64; ++square) {
    for (const Squares jump : jumps(Squares{1} << square)) table[square] |= jump;
  }
  return table;
}();

bool all_have_two_neighbours(Squares squares, Squares among) {
  Squares one = 0, two = 0;
  for (const Squares jump : jumps(among)) {
    two |= one & jump;
    one |= jump;
  }
  return (squares & ~two) == 0;
}

void extend(int knight, Squares unvisited, std::uint64_t& tours) {
  if ((unvisited & kNeighbours[0]) == 0) {
    tours += unvisited == 0 && (kNeighbours[knight] & kCorner) != 0 ? 1 : 0;
    return;
  }
  if (!all_have_two_neighbours(unvisited, unvisited | kCorner | Squares{1} << knight)) return;

  // Warnsdorff's order, by an insertion sort of exits * 64 + square.
  std::array<int, 8> moves;
  int count = 0;
  for (Squares rest = kNeighbours[knight] & unvisited; rest != 0; rest &= rest - 1) {
    const int square = std::countr_zero(rest), move = 64 * std::popcount(kNeighbours[square] & unvisited) + square;
    int place = count++;
    for (; place > 0 && move < moves[place - 1]; --place) moves[place] = moves[place - 1];
    moves[place] = move;
  }
  for (int i = 0; i < count && tours < kWanted; ++i) {
    const int square = moves[i] & 63;
    extend(square, unvisited ^ Squares{1} << square, tours);
  }
}

}  // namespace

int main() {
  std::uint64_t tours = 0;
  extend(0, ~kCorner, tours);
  std::cout << tours << '\n';
}
