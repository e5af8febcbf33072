// The orders in which moves are tried: Warnsdorff's, and the user's own.
#include <gmock/gmock.h>

#include <tuple>

#include "construct/construct.hpp"
#include "construct/move_order.hpp"
#include "construct/problems.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

using namespace support;

class Walker {
 public:
  explicit Walker(const Board& board) : board_(board), visited_(board.cells()) {}

  // Every walk that the rule and its tie-breaks allow from here, each to its tour or its dead end.
  void walk_on(Square square, std::set<Tour>& walks) {
    visit(square);
    const Tour choices = unvisited_from(square);
    if (choices.empty()) walks.insert(path_);
    for (const Square next : choices) {
      if (std::ranges::none_of(choices, [&](Square other) { return rank(other) < rank(next); })) walk_on(next, walks);
    }
    visited_[square] = false;
    path_.pop_back();
  }

  bool always_takes_the_fewest_onward(const Tour& tour) {
    return std::ranges::all_of(tour, [&](Square next) {
      const auto is_better = [&](Square other) { return unvisited_from(other).size() < unvisited_from(next).size(); };
      const bool follows = path_.empty() || std::ranges::none_of(unvisited_from(path_.back()), is_better);
      visit(next);
      return follows;
    });
  }

 private:
  void visit(Square square) {
    visited_[square] = true;
    path_.push_back(square);
  }

  Tour unvisited_from(Square square) const {
    Tour squares;
    for (const Square next : board_.neighbours(square)) {
      if (!visited_[next]) squares.push_back(next);
    }
    return squares;
  }

  std::tuple<std::size_t, int, int> rank(Square square) const {
    const int up = std::min(board_.row(square), board_.rows() - 1 - board_.row(square));
    const int aside = std::min(board_.col(square), board_.cols() - 1 - board_.col(square));
    return {unvisited_from(square).size(), std::min(up, aside), up + aside};
  }

  const Board& board_;
  std::vector<bool> visited_;
  Tour path_;
};

TEST(Warnsdorff, IsFollowedWithItsTieBreaksWhereverItCannotFail) {
  int checked = 0;
  for (const Board& board : {Board(6, 6), Board(8, 8), Board(10, 9), Board(7, 12)}) {
    for (Square start = 0; start < board.cells(); ++start) {
      std::set<Tour> walks;
      Walker(board).walk_on(start, walks);
      if (std::ranges::any_of(walks, [&](const Tour& walk) { return std::ssize(walk) < board.cells(); })) continue;
      EXPECT_TRUE(walks.contains(solve(between(board, start, std::nullopt), checked++).tour)) << start;
    }
  }
  EXPECT_GT(checked, 100);
}

TEST(Warnsdorff, IsNeverBrokenWhenItIsStrict) {
  Random random(71);
  for (int i = 0; i < 60; ++i) {
    const Board board(30 + static_cast<int>(random.below(20)), 30 + static_cast<int>(random.below(150)));
    Problem problem = between(board, random_ends(random, board).first, std::nullopt);
    problem.strict_warnsdorff = true;
    const Tour tour = solve(problem, i).tour;
    EXPECT_TRUE(is_tour(problem, tour) && Walker(board).always_takes_the_fewest_onward(tour)) << describe(problem);
  }
}

MoveOrder random_order(Random& random) {
  MoveOrder order = kKnightMoves;
  random.shuffle(order);
  return order;
}

// The start, and then each move's place in the order. Plain backtracking finds tours in rising order of this.
std::vector<long> rank_in(const MoveOrder& order, const Board& board, const Tour& tour) {
  std::vector<long> rank{tour.front()};
  for (std::size_t i = 1; i < tour.size(); ++i) {
    const Move move{board.row(tour[i]) - board.row(tour[i - 1]), board.col(tour[i]) - board.col(tour[i - 1])};
    rank.push_back(std::ranges::find(order, move) - order.begin());
  }
  return rank;
}

TEST(MoveOrder, GivesTheTourThatPlainBacktrackingFindsFirst) {
  Random random(72);
  for (int i = 0; i < 1500; ++i) {
    const Problem problem = random_problem(random);
    if (problem.ignores_direction()) continue;
    const MoveOrder order = random_order(random);
    const std::vector<Tour> tours = brute_force(problem);
    const auto first =
        std::ranges::min_element(tours, {}, [&](const Tour& t) { return rank_in(order, problem.board, t); });
    ASSERT_EQ(solve_in_move_order(problem, order).tour, tours.empty() ? Tour() : *first) << describe(problem);
  }
}

TEST(MoveOrder, MoveByMoveAgreesWithTheSearch) {
  Random random(73);
  for (int i = 0; i < 150; ++i) {
    const Board board(8, 7 + i % 2);
    const auto [start, end] = random_ends(random, board);
    Problem problem = between(board, start, i % 3 == 0 ? std::optional(end) : std::nullopt);
    problem.closed = i % 3 == 1;
    if (i % 5 == 0) problem.pin(1, board.neighbours(start)[0]);
    if (i % 4 == 0 && problem.closed) problem.pin_end(board.neighbours(start)[1]);
    if (find_obstacle(problem)) continue;
    const MoveOrder order = random_order(random);
    Tour first;
    search::for_each_in_move_order(problem, order, {}, [&](const Tour& tour) {
      first = tour;
      return false;
    });
    ASSERT_EQ(construct::move_by_move(problem, order, {}).tour, first) << describe(problem);
  }
}

TEST(MoveOrder, ReachesBoardsOnWhichBacktrackingIsLost) {
  Random random(74);
  const Problem problem = between({34, 34}, 0, std::nullopt);
  const MoveOrder order = random_order(random);
  const Tour tour = solve_in_move_order(problem, order).tour;
  ASSERT_TRUE(is_tour(problem, tour));
  // Another tour with the same opening can only come later.
  for (int kept = 1; kept < problem.length(); kept += 50) {
    Problem opening = problem;
    opening.pin_prefix(std::span(tour).first(kept));
    EXPECT_LE(rank_in(order, problem.board, tour), rank_in(order, problem.board, solve(opening).tour));
  }
}

}  // namespace
}  // namespace ktour
