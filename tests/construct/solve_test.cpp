#include <gmock/gmock.h>

#include <set>

#include "construct/construct.hpp"
#include "construct/problems.hpp"

namespace ktour {
namespace {

using namespace support;
using ::testing::AllOf;
using ::testing::HasSubstr;

void expect_a_tour(const Problem& problem, std::uint64_t seed = 0) {
  const Solution solution = solve(problem, seed);
  EXPECT_TRUE(is_tour(problem, solution.tour)) << describe(problem) << ": " << solution.reason;
}

void expect_verdict(const Problem& problem, bool has_tour) {
  if (has_tour) return expect_a_tour(problem);
  const Solution solution = solve(problem);
  EXPECT_FALSE(solution.found()) << describe(problem);
  EXPECT_NE(solution.reason, "");
}

// Every question about the board, against the ends of all its tours.
void expect_every_pair_of_ends(const Board& board, const std::set<std::pair<Square, Square>>& ends) {
  const auto any = [&](auto fits) { return std::ranges::any_of(ends, fits); };
  expect_verdict({.board = board}, !ends.empty());
  const bool closes = any([&](auto pair) { return board.is_move(pair.first, pair.second); });
  expect_verdict({.board = board, .closed = true}, closes);
  for (Square start = 0; start < board.cells(); ++start) {
    const bool is_an_end = any([&](auto pair) { return pair.first == start; });
    expect_verdict(between(board, start, std::nullopt), is_an_end);
    expect_verdict(between(board, std::nullopt, start), is_an_end);
    expect_verdict({.board = board, .pins = {{0, start}}, .closed = true}, closes);
    for (Square end = 0; end < board.cells() && board.cells() > 1; ++end) {
      expect_verdict(between(board, start, end), ends.contains({start, end}));
    }
  }
}

// Plain backtracking takes too long on 30 squares, so this one turns back when it has cut off a square.
class EndsOfAllTours {
 public:
  explicit EndsOfAllTours(const Board& board) : next_(board.cells()) {
    for (Square a = 0; a < board.cells(); ++a) {
      for (Square b = 0; b < board.cells(); ++b) {
        if (std::abs((board.row(a) - board.row(b)) * (board.col(a) - board.col(b))) == 2) next_[a] |= 1U << b;
      }
    }
    for (Square start = 0; start < board.cells(); ++start) {
      visit(start, start, ((1U << board.cells()) - 1) ^ (1U << start));
    }
  }

  std::set<std::pair<Square, Square>> ends;

 private:
  void visit(Square start, Square here, unsigned left) {
    if (left == 0) ends.emplace(start, here);
    for (unsigned rest = next_[here] & left; rest != 0; rest &= rest - 1) {
      if ((next_[std::countr_zero(rest)] & left) == 0 && !std::has_single_bit(left)) return;
    }
    for (unsigned rest = next_[here] & left; rest != 0; rest &= rest - 1) {
      visit(start, std::countr_zero(rest), left ^ (1U << std::countr_zero(rest)));
    }
  }

  std::vector<unsigned> next_;
};

TEST(Solve, AgreesWithBruteForceOnEveryPairOfEndsUpTo30Squares) {
  for (int rows = 1; rows <= 5; ++rows) {
    for (int cols = rows; rows * cols <= 30; ++cols) {
      const Board board(rows, cols), turned(cols, rows);
      const auto ends = EndsOfAllTours(board).ends;
      expect_every_pair_of_ends(board, ends);
      const auto turn = [&](Square square) { return turned.at(board.col(square), board.row(square)); };
      std::set<std::pair<Square, Square>> turned_ends;
      for (const auto& [start, end] : ends) turned_ends.emplace(turn(start), turn(end));
      expect_every_pair_of_ends(turned, turned_ends);
    }
  }
}

TEST(Solve, AgreesWithBruteForceOnRandomMaps) {
  Random random(41);
  for (int i = 0; i < 2000; ++i) {
    const Problem problem = random_problem(random);
    const std::vector<Tour> tours = brute_force(problem);
    const Solution solution = solve(problem, i);
    ASSERT_EQ(solution.found(), !tours.empty()) << describe(problem) << ": " << solution.reason;
    // Brute force lists canonical forms only.
    ASSERT_TRUE(!solution.found() || std::ranges::binary_search(tours, solution.tour)) << describe(problem);
  }
}

TEST(Solve, ToursEveryRectangleUpTo40x40) {
  Random random(42);
  for (int rows = 3; rows <= 40; ++rows) {
    for (int cols = 3; cols <= 40; ++cols) {
      const Board board(rows, cols);
      const int shorter = std::min(rows, cols), longer = std::max(rows, cols);
      if (shorter < 5 && longer < 10) continue;
      expect_verdict({.board = board, .closed = true}, board.cells() % 2 == 0 && shorter != 4);
      const auto [start, end] = random_ends(random, board);
      if (shorter >= 6) expect_a_tour(between(board, start, end), random.next());
      const bool on_inner_line = (rows == 4 && board.row(start) % 3 != 0) || (cols == 4 && board.col(start) % 3 != 0);
      expect_verdict(between(board, start, std::nullopt), !on_inner_line);
    }
  }
}

TEST(Solve, ToursTheSquaresOnWhichTheRuleAloneIsSaidToFail) {
  for (const int side : {41, 52, 59, 60, 66, 74, 90, 91, 200, 201})
    expect_a_tour(between({side, side}, 0, std::nullopt));
}

TEST(Solve, ConstructsForEveryRemainderOfATile) {
  Random random(43);
  for (int rows = 5; rows <= 24; ++rows) {
    for (int extra = 0; extra < 8; ++extra) {
      const int length = 10'008 / rows + 1 + extra;
      const Board board = random.below(2) == 0 ? Board(rows, length) : Board(length, rows);
      const auto [start, end] = random_ends(random, board);
      expect_a_tour(between(board, start, end), random.next());
      expect_a_tour({.board = board, .closed = board.cells() % 2 == 0}, random.next());
    }
  }
}

TEST(Solve, ToursLargeBoardsAndLongStrips) {
  expect_a_tour({.board = {1000, 1000}, .closed = true});
  expect_a_tour(between({999, 1001}, 500'000, 2));
  expect_a_tour(between({5, 100'000}, 7, 499'990));
  expect_a_tour({.board = {100'000, 3}, .closed = true});
  expect_a_tour(between({3, 100'001}, 50'000, 200'012));
  expect_a_tour(between({4, 100'000}, 777, 388'888 - 1));
  expect_a_tour(between({100'000, 4}, std::nullopt, 200'000));
}

TEST(Solve, KeepsAPrefixAndAnEnd) {
  Random random(44);
  for (const Board& board : {Board(3, 30), Board(3, 300), Board(400, 4), Board(9, 9), Board(30, 30), Board(120, 110)}) {
    for (const bool closed : {false, true}) {
      const Tour known = solve({.board = board, .closed = closed}, 1).tour;
      if (known.empty()) continue;
      Problem problem{.board = board, .closed = closed};
      problem.pin_prefix(std::span(known).first(2 + random.below(known.size() / 2)));
      expect_a_tour(problem, 2);
      problem.pin_end(known.back());
      expect_a_tour(problem, 3);
    }
  }
}

TEST(Solve, ToursBoardsWithTenHoles) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Random random(seed);
    const Board board = with_random_holes(random, {100, 100}, 10);
    expect_a_tour({.board = board});
    expect_a_tour({.board = board, .closed = true});
  }
}

TEST(Solve, NamesTheSquaresThatShareTooFewNeighbours) {
  // On five rows, b3 is one of the two neighbours of both corners, so it cannot be an end.
  const Board board(5, 4000);
  const Solution solution = solve(between(board, parse_square(board, "b3"), parse_square(board, "z2")));
  EXPECT_THAT(solution.reason, AllOf(HasSubstr("a1"), HasSubstr("a5"), HasSubstr("4 moves"), HasSubstr("room for 3")));
}

TEST(Solve, RefutesASmallCycleThatALargeBoardForces) {
  // With these holes, a1 and d4 both have only b3 and c2.
  const Board whole(100, 100);
  std::vector<Square> holes = parse_squares(whole, "b5 c6 e6 f5 f3 e2 k11 m13 o15 q17 s19 u21");
  EXPECT_EQ(solve({.board = {100, 100, holes}, .closed = true}).reason, "every possibility was tried");
}

TEST(Solve, WritesTheLeastForm) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const int side = seed % 4 == 0 ? 104 : 8;
    const Problem problem{
        .board = {side, side}, .closed = seed % 3 == 0, .undirected = seed % 3 == 1, .classes = seed % 8 < 3};
    const Tour tour = solve(problem, seed).tour;
    ASSERT_TRUE(is_tour(problem, tour));
    EXPECT_EQ(tour, canonical_form(problem, tour));
  }
}

TEST(Solve, TheSeedDecidesTheTour) {
  for (const int side : {8, 30, 120}) {
    const Problem problem = between({side, side}, 0, std::nullopt);
    std::set<Tour> tours;
    for (std::uint64_t seed = 0; seed < 8; ++seed) tours.insert(solve(problem, seed).tour);
    EXPECT_GT(tours.size(), 1U);
    EXPECT_TRUE(tours.contains(solve(problem, 5).tour));
  }
}

TEST(Solve, AStopIsNeverANo) {
  const std::atomic<bool> stop = true;
  for (const Board& board : {Board(8, 8), Board(3, 9000), Board(300, 300)}) {
    EXPECT_THROW(solve({.board = board}, 0, {.stop = &stop}), Stopped);
  }
}

TEST(Solve, RefusesWhatCannotFitUnderTheCap) {
  const auto with_room = [](std::uint64_t bytes) { return Control{.memory = bytes, .host_bytes = resident_bytes()}; };
  const Problem problem{.board = Board(1000, 1000)};
  EXPECT_THAT([&] { solve(problem, 0, with_room(4 << 20)); },
              ::testing::ThrowsMessage<ResourceError>(::testing::HasSubstr("--memory")));
  EXPECT_THROW(solve_in_move_order(problem, kKnightMoves, with_room(16 << 20)), ResourceError);
  EXPECT_TRUE(solve(problem, 0, with_room(16 << 20)).found());
}

}  // namespace
}  // namespace ktour
