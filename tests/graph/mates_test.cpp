#include "graph/mates.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "base/base.hpp"

namespace ktour {
namespace {

constexpr int kPlaces = 7;

struct PlainMates {
  PlainMates() { std::iota(mates.begin(), mates.end(), 0); }
  int mate(int place) const { return mates[place]; }
  void set_mate(int place, int mate) { mates[place] = mate; }

  std::array<int, kPlaces> mates{};
};

// Where the path that leaves `from` by its first edge stops: at a loose end, outside, or back at `from`.
int walk(const std::array<std::vector<int>, kPlaces>& edges, int from, std::size_t first_edge = 0) {
  int before = from, at = edges[from][first_edge];
  while (at != kOutside && at != from && edges[at].size() == 2) {
    before = std::exchange(at, edges[at][edges[at][0] == before ? 1 : 0]);
  }
  return at;
}

TEST(MateArray, AgreesWithWalkingTheEdges) {
  Random random(1);
  std::array<int, 3> closures{};
  for (int round = 0; round < 300; ++round) {
    MateArray<PlainMates> mates;
    std::array<std::vector<int>, kPlaces> edges;
    for (int tries = 0; tries < 30; ++tries) {
      const int a = static_cast<int>(random.below(kPlaces)), b = static_cast<int>(random.below(kPlaces + 1)) + kOutside;
      if (a == b || edges[a].size() == 2 || (b != kOutside && edges[b].size() == 2)) continue;
      edges[a].push_back(b);
      if (b != kOutside) edges[b].push_back(a);
      Closure expected = walk(edges, a) == a ? Closure::cycle : Closure::none;
      if (edges[a].size() == 2 && walk(edges, a) == kOutside && walk(edges, a, 1) == kOutside) expected = Closure::path;
      ASSERT_EQ(mates.add_edge(a, b), expected);
      ++closures[static_cast<int>(expected)];
      for (int place = 0; place < kPlaces; ++place) {
        ASSERT_EQ(mates.degree(place), std::ssize(edges[place]));
        ASSERT_TRUE(edges[place].size() != 1 || mates.mate(place) == walk(edges, place));
      }
    }
  }
  EXPECT_GT(std::ranges::min(closures), 20);
}

}  // namespace
}  // namespace ktour
