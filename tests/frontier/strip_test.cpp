#include "frontier/strip.hpp"

#include <gtest/gtest.h>

#include "frontier/count_by_frontier.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using frontier::RangeSweep;

// A random strip at any length. Its conditions lie in the first lines, as seen from one end.
struct RandomStrip {
  explicit RandomStrip(Random& random) : seed(random.next()), varies_rows(random.below(2) == 0) {
    const auto [name, widest] =
        std::vector<std::pair<const char*, int>>{{"knight", 4},  {"knight", 3},  {"wazir", 5},  {"king", 3},
                                                 {"0,1+0,2", 2}, {"0,2+0,3", 1}, {"1,1+1,2", 2}}[random.below(7)];
    piece = parse_piece(name);
    width = std::max(1, widest - static_cast<int>(random.below(4) / 3));
    if (random.below(4) == 0 && width < 4) wrap = varies_rows == (random.below(4) > 0) ? Wrap::cols : Wrap::rows;
  }

  Problem at(int length) const {
    Random random(seed);
    Problem problem{Board(varies_rows ? length : width, varies_rows ? width : length, {}, piece, wrap)};
    const Board& board = problem.board;
    const bool from_bottom = random.below(2) == 0;
    const auto square = [&] {
      const int line = static_cast<int>(random.below(3)), across = static_cast<int>(random.below(width));
      return varies_rows ? board.at(from_bottom ? length - 1 - line : line, across) : board.at(across, line);
    };
    const auto next_to = [&](Square from) {
      for (int tries = 0; tries < 20; ++tries) {
        if (const Square to = square(); board.is_move(from, to)) return std::optional(to);
      }
      return std::optional<Square>();
    };
    problem.closed = random.below(2) == 0;
    if (random.below(3) == 0) problem.pin_start(square());
    if (const auto second = problem.pinned() && random.below(2) == 0 ? next_to(*problem.start()) : std::nullopt)
      problem.pin(1, *second);
    if (random.below(5) == 0) problem.pin_end(square());
    problem.undirected = !problem.pinned() && random.below(3) == 0;
    const Square from = square();
    if (const auto to = random.below(3) == 0 ? next_to(from) : std::nullopt)
      random.below(2) == 0 ? problem.require(from, *to) : problem.forbid(from, *to);
    return problem;
  }

  std::uint64_t seed;
  bool varies_rows;
  Piece piece;
  int width = 0;
  Wrap wrap = Wrap::none;
};

TEST(Strip, EqualsEachBoardAlone) {
  Random random(1);
  int swept = 0, by_brute_force = 0;
  for (int round = 0; round < 120; ++round) {
    const RandomStrip strip(random);
    const int longest = 9 + static_cast<int>(random.below(8));
    RangeSweep sweep(strip.at(longest), strip.varies_rows);
    for (int length = 4 + static_cast<int>(random.below(4)); length <= longest; ++length) {
      const Problem problem = strip.at(length);
      const std::optional<mpz_class> tours = sweep.count(problem, {});
      if (!tours) continue;
      ASSERT_EQ(*tours, count_by_frontier(problem).count) << round << ": " << describe(problem);
      swept += *tours > 0 ? 1 : 0;
      if (problem.length() > 14) continue;
      ASSERT_EQ(*tours, support::brute_force(problem).size()) << round << ": " << describe(problem);
      ++by_brute_force;
    }
  }
  EXPECT_GT(swept, 200);
  EXPECT_GT(by_brute_force, 10);
}

TEST(Strip, DeclinesWhatDoesNotFitTheCap) {
  const Problem longest{.board = Board(6, 12), .closed = true};
  RangeSweep sweep(longest, false);
  ASSERT_TRUE(sweep.counts(12));
  EXPECT_EQ(sweep.count(longest, {.memory = 1}), std::nullopt);
}

}  // namespace
}  // namespace ktour
