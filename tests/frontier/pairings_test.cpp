#include "frontier/pairings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "base/base.hpp"
#include "frontier/dense_meet.hpp"
#include "frontier/rewire.hpp"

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

Rewiring random_rewiring(std::uint8_t most_ends, Random& random) {
  for (;;) {
    const auto kind = static_cast<RewiringKind>(1 + random.below(3));
    const auto any_end = [&] { return static_cast<std::uint8_t>(random.below(most_ends)); };
    const auto ends = static_cast<std::uint8_t>(kind == RewiringKind::open ? most_ends - 2 : most_ends);
    const Rewiring rewiring{kind, ends, any_end(), any_end()};
    if (kind == RewiringKind::extend || rewiring.a < rewiring.b) return rewiring;
  }
}

bool make_one_loop(const Paths& one, const Paths& other) {
  const auto mate = [](const Paths& paths, std::size_t end) {
    std::size_t found = 0;
    while (found == end || paths[found] != paths[end]) ++found;
    return found;
  };
  std::size_t passed = 2;
  for (std::size_t at = mate(other, mate(one, 0)); at != 0; at = mate(other, mate(one, at))) passed += 2;
  return passed == one.size();
}

template <int kEnds>
void check_dense_meet(Random& random) {
  std::vector<std::uint64_t> counts(pairings_of(kEnds)), fitting(counts.size());
  std::vector<Paths> all;
  for (Rank rank = 0; rank < counts.size(); ++rank) {
    counts[rank] = random.below(UINT32_MAX);
    all.push_back(paths_of(kEnds, rank));
  }
  add_up_fitting<kEnds>(counts.data(), fitting.data());
  for (int tries = 0; tries < 60; ++tries) {
    const std::size_t rank = random.below(all.size());
    std::uint64_t expected = 0;
    for (Rank other = 0; other < all.size(); ++other)
      expected += make_one_loop(all[rank], all[other]) ? counts[other] : 0;
    ASSERT_EQ(fitting[rank], expected) << kEnds << " ends, rank " << rank;
  }
}

TEST(Pairings, RewiringRanksIsRewiringPathsWithOrWithoutTables) {
  const Pairings plain;
  Pairings tabulated;
  while (tabulated.tabulated() < 12) tabulated.tabulate_two_more();
  Random random(1);
  for (int round = 0; round < 100'000; ++round) {
    const Rewiring rewiring = random_rewiring(static_cast<std::uint8_t>(2 + 2 * random.below(kMostEnds / 2)), random);
    const auto rank = static_cast<Rank>(random.below(pairings_of(rewiring.ends)));
    const Rank expected = rewired_by_hand(rewiring, rank);
    ASSERT_EQ(plain.rewire(rewiring, rank), expected) << "round " << round;
    ASSERT_EQ(tabulated.rewire(rewiring, rank), expected) << "round " << round;
  }
}

TEST(Pairings, ABucketIsRewiredBlockByBlockWhetherDenseOrSparse) {
  MemoryPool pool(1 << 26, kSmallPage);
  Pairings pairings;
  Rewirer rewirer(pool, pairings);
  Random random(2);
  for (int round = 0; round < 600; ++round) {
    if (round % 100 == 0) pairings.tabulate_two_more();
    if (round % 100 == 50) pairings.compose_two_more();
    const Rewiring rewiring = random_rewiring(static_cast<std::uint8_t>(2 + 2 * random.below(8)), random);
    const Rank limit = pairings_of(rewiring.ends);
    const bool is_dense = rewiring.ends <= 12 && round % 2 == 0;
    std::vector<Rank> ranks;
    for (std::uint64_t rank = 0; rank < limit; rank += 1 + (is_dense ? 0 : random.below(2 + limit / 1000))) {
      ranks.push_back(static_cast<Rank>(rank));
    }
    const Bucket bucket{
        {(1U << rewiring.ends) - 1}, static_cast<std::uint32_t>(ranks.size()), 1, is_dense, ranks.data()};
    std::vector<std::size_t> found(ranks.size(), SIZE_MAX), expected(ranks.size());
    rewirer.rewire_bucket(bucket, rewiring, [&](std::size_t i, std::size_t rank) { found.at(i) = rank; });
    std::ranges::transform(ranks, expected.begin(), [&](Rank rank) { return rewired_by_hand(rewiring, rank); });
    ASSERT_EQ(found, expected) << "round " << round;
  }
}

TEST(Pairings, ADenseMeetingAddsUpThoseThatMakeOneLoop) {
  Random random(3);
  check_dense_meet<8>(random);
  check_dense_meet<10>(random);
  check_dense_meet<kMostDenseEnds>(random);
}

}  // namespace
}  // namespace ktour::frontier
