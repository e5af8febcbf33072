#include "frontier/pairings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "base/base.hpp"

namespace ktour::frontier {
namespace {

// The model: for each end, a name that it shares with its partner.
using Paths = std::vector<int>;

Paths paths_of(int ends, Rank rank) {
  Paths paths(ends);
  std::vector<int> free(ends);
  std::iota(free.begin(), free.end(), 0);
  for (int left = ends; left > 0; left -= 2) {
    const auto partner = free.begin() + rank / pairings_of(left - 2);
    rank %= pairings_of(left - 2);
    paths[*partner] = paths[free.back()] = left;
    free.erase(partner);
    free.pop_back();
  }
  return paths;
}

Rank rank_of(Paths paths) {
  Rank rank = 0;
  while (!paths.empty()) {
    const auto partner = std::ranges::find(paths, paths.back());
    rank += static_cast<Rank>(partner - paths.begin()) * pairings_of(static_cast<int>(paths.size()) - 2);
    paths.erase(partner);
    paths.pop_back();
  }
  return rank;
}

Rank rewired_by_hand(Rewiring rewiring, Rank rank) {
  Paths paths = paths_of(rewiring.ends, rank);
  const auto take = [&](int end) {
    const int path = paths[end];
    paths.erase(paths.begin() + end);
    return path;
  };
  if (rewiring.kind == RewiringKind::open) {
    paths.insert(paths.begin() + rewiring.a, -1);
    paths.insert(paths.begin() + rewiring.b, -1);
  } else if (rewiring.kind == RewiringKind::extend) {
    const int path = take(rewiring.a);
    paths.insert(paths.begin() + rewiring.b, path);
  } else {
    const int high = take(rewiring.b), low = take(rewiring.a);
    if (high == low && !paths.empty()) return pairings_of(rewiring.ends - 2);
    std::ranges::replace(paths, high, low);
  }
  return rank_of(paths);
}

TEST(Pairings, RewiringRanksIsRewiringPathsWithOrWithoutTables) {
  const Pairings plain;
  Pairings tabulated;
  while (tabulated.tabulated() < 12) tabulated.tabulate_two_more();
  Random random(1);
  for (int round = 0; round < 100'000; ++round) {
    const auto kind = static_cast<RewiringKind>(1 + random.below(3));
    const auto most = static_cast<std::uint8_t>(2 + 2 * random.below(kMostEnds / 2));
    const auto any_end = [&] { return static_cast<std::uint8_t>(random.below(most)); };
    Rewiring rewiring{kind, static_cast<std::uint8_t>(kind == RewiringKind::open ? most - 2 : most), any_end(),
                      any_end()};
    if (kind != RewiringKind::extend && rewiring.a >= rewiring.b) continue;
    const auto rank = static_cast<Rank>(random.below(pairings_of(rewiring.ends)));
    const Rank expected = rewired_by_hand(rewiring, rank);
    ASSERT_EQ(plain.rewire(rewiring, rank), expected) << "round " << round;
    ASSERT_EQ(tabulated.rewire(rewiring, rank), expected) << "round " << round;
  }
}

}  // namespace
}  // namespace ktour::frontier
