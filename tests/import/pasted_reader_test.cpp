#include <fmt/ranges.h>

#include "import/pasted_layouts.hpp"
#include "import/read_all.hpp"
#include "support/brute_force.hpp"
#include "support/scratch.hpp"

namespace ktour::support {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string kSmallGrid = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";
const Tour kSmallTour{0, 6, 8, 1, 7, 9, 2, 11, 5, 3, 10, 4};

std::string joined(const Layout& layout, const Board& board, const std::vector<Tour>& tours, const char* between) {
  std::string text;
  for (const Tour& tour : tours) text += (text.empty() ? "" : between) + lay_out(layout, board, tour);
  return text;
}

TEST(PastedReader, EveryLayoutGivesTheTourAndTheBoard) {
  Random random(1);
  for (const Board& board :
       {Board(3, 4), Board(4, 3), Board(5, 5), Board(5, 6), Board(7, 3), Board(8, 8), Board(10, 9), Board(5, 30)}) {
    const std::vector<Tour> tours = some_tours(board, 6, random);
    for (const Layout& layout : pasted_layouts()) {
      for (const Tour& tour : tours) {
        const std::string text = lay_out(layout, board, tour);
        const bool read = accepted(text) == std::vector<Tour>{tour} && read_all(text).reading.board == board &&
                          accepted(text, {board}) == std::vector<Tour>{tour};
        EXPECT_TRUE(read) << layout.title << ":\n" << text;
        if (!read) break;
      }
    }
  }
}

TEST(PastedReader, EveryLayoutMayHoldManyTours) {
  Random random(2);
  for (const Board& board : {Board(5, 5), Board(6, 7), Board(8, 8)}) {
    const std::vector<Tour> tours = some_tours(board, 30, random);
    for (const Layout& layout : pasted_layouts()) {
      if (!layout.stacks) continue;
      for (const char* const between : {"", "\n", "\nSolution #2:\n"}) {
        const std::string text = joined(layout, board, tours, between);
        EXPECT_TRUE(accepted(text) == tours)
            << layout.title << " on " << describe(board) << ", parted by " << quote(between);
      }
    }
  }
}

// A swap, a wrong square, a square too few or a square too many.
Tour changed(Tour tour, int cells, Random& random) {
  const auto at = [&] { return tour.begin() + static_cast<std::ptrdiff_t>(random.below(tour.size())); };
  const auto square = static_cast<Square>(random.below(cells));
  switch (random.below(4)) {
    case 0:
      std::iter_swap(at(), at());
      break;
    case 1:
      *at() = square;
      break;
    case 2:
      tour.erase(at());
      break;
    default:
      tour.insert(at(), square);
  }
  return tour;
}

// A grid shows one number on each square, and some changes only renumber its steps, from 0 or from 1.
bool is_broken(const Layout& layout, const Board& board, const Tour& tour) {
  if (!layout.is_grid) return !is_tour({board}, tour);
  std::vector<int> steps(board.cells(), -1);
  for (int step = 0; step < std::ssize(tour); ++step) steps[tour[step]] = step;
  const int first = std::ranges::min(steps);
  Tour shown;
  for (int step = first; step < first + board.cells(); ++step) {
    shown.push_back(static_cast<Square>(std::ranges::find(steps, step) - steps.begin()));
  }
  return !is_tour({board}, shown);
}

TEST(PastedReader, ATourThatOneChangeBreaksIsNeverPassed) {
  Random random(3);
  for (const Board& board : {Board(3, 4), Board(5, 5), Board(8, 8)}) {
    const std::vector<Tour> sound = some_tours(board, 3, random);
    for (const Layout& layout : pasted_layouts()) {
      for (int trial = 0; trial < 24; ++trial) {
        std::vector<Tour> tours = trial % 2 == 0 && layout.stacks ? sound : std::vector<Tour>{sound[trial % 3]};
        Tour& victim = tours[random.below(tours.size())];
        victim = changed(victim, board.cells(), random);
        if (!is_broken(layout, board, victim)) continue;
        const std::string text = joined(layout, board, tours, trial % 4 == 0 ? "\n" : "");
        ASSERT_THAT(accepted(text), IsEmpty()) << layout.title << ":\n" << text;
      }
    }
  }
}

TEST(PastedReader, AWrongTourLeavesTheOthersValid) {
  Random random(4);
  const Board board(8, 8);
  const std::vector<Tour> sound = some_tours(board, 4, random);
  for (const Layout& layout : pasted_layouts()) {
    for (std::size_t trial = 0; trial < 12 && layout.stacks; ++trial) {
      std::vector<Tour> tours = sound;
      tours[trial % 4] = changed(tours[trial % 4], board.cells(), random);
      if (!is_broken(layout, board, tours[trial % 4])) continue;
      const std::string text = joined(layout, board, tours, "\n");
      const Read read = read_all(text);
      EXPECT_TRUE(read.tours.size() == 4 && read.faults.size() == 1) << layout.title << ", tour " << trial % 4 << "\n"
                                                                     << text;
    }
  }
}

TEST(PastedReader, EveryLayoutServesOtherPiecesAndWraps) {
  Random random(9);
  const Piece king = parse_piece("king"), wazir = parse_piece("wazir");
  for (const Board& board :
       {Board(5, 5, {}, king, Wrap::none), Board(8, 8, {}, king, Wrap::none), Board(6, 6, {}, wazir, Wrap::none),
        Board(4, 6, {}, wazir, Wrap::cols), Board(5, 6, {}, parse_piece("knight"), Wrap::cols),
        Board(8, 8, {}, Piece(), Wrap::both), Board(8, 8, {}, parse_piece("fiveleaper"), Wrap::none)}) {
    std::vector<Tour> tours = some_tours(board, 4, random);
    if (board.piece() == king || board.piece() == wazir) {
      // Row after row, there and back: its steps count as labels do.
      for (Square cell = 0; cell < board.cells(); ++cell)
        tours[0][cell] =
            board.row(cell) % 2 == 0 ? cell : board.at(board.row(cell), board.cols() - 1 - board.col(cell));
    }
    for (const Layout& layout : pasted_layouts()) {
      // Indexes show only a square board.
      ReadOptions piece_alone{.piece = board.piece(), .wrap = board.wrap()};
      if (layout.entry.starts_with("{index") && board.rows() != board.cols()) piece_alone.board = board;
      for (const Tour& tour : tours) {
        const std::string text = lay_out(layout, board, tour);
        const bool read = accepted(text, {board}) == std::vector<Tour>{tour} &&
                          accepted(text, piece_alone) == std::vector<Tour>{tour} &&
                          read_all(text, piece_alone).reading.board == board;
        EXPECT_TRUE(read) << layout.title << " on " << describe(board) << ":\n" << text;
        if (!read) break;
      }
      if (!layout.stacks) continue;
      for (const char* const between : {"", "\n"}) {
        EXPECT_TRUE(accepted(joined(layout, board, tours, between), piece_alone) == tours)
            << layout.title << " on " << describe(board) << ", parted by " << quote(between);
      }
      const Tour wrong = changed(tours[random.below(2)], board.cells(), random);
      if (!is_broken(layout, board, wrong)) continue;
      const std::string text = joined(layout, board, {tours[2], wrong}, "\n");
      EXPECT_THAT(accepted(text, {board}), IsEmpty()) << layout.title << " on " << describe(board) << ":\n" << text;
    }
  }
}

TEST(PastedReader, ABrokenTourOfASmallBoardOrGraphIsNeverPassedOver) {
  Random random(11);
  for (int trial = 0; trial < 1000; ++trial) {
    const Problem problem = random_problem(random, {.pieces = true, .graphs = true});
    const Board& board = problem.board;
    std::vector<Tour> tours = brute_force(problem);
    if (tours.size() < 3 || board.squares() < 3) continue;
    tours.resize(3);
    Tour& victim = tours[random.below(3)];
    victim = changed(victim, board.cells(), random);
    const bool closes_ring = std::ssize(victim) > board.squares() && victim.front() == victim.back();
    if (closes_ring || is_tour({board}, victim)) continue;
    for (const Format format : {Format::moves, Format::csv, Format::jsonl}) {
      const std::string text = written(board, tours, format);
      EXPECT_THAT(accepted(text, {board}), IsEmpty()) << name_of(format) << " on " << describe(board) << ":\n" << text;
    }
  }
}

TEST(PastedReader, RowsOfFiguresAsWideAsAGridAreNoPartOfIt) {
  Random random(10);
  for (int trial = 0; trial < 600; ++trial) {
    const Board board = std::array{Board(3, 4), Board(5, 5), Board(6, 6), Board(8, 8), Board(12, 11)}[trial % 5];
    const auto figures = [&](std::uint64_t rows) {
      std::string text;
      for (std::uint64_t cell = 1; cell <= rows * board.cols(); ++cell)
        text += fmt::format("{}{}", 1 + random.below(trial % 2 == 0 ? board.cells() : 1000),
                            cell % board.cols() == 0 ? '\n' : ' ');
      return text;
    };
    const std::string above = figures(1 + random.below(2)), below = figures(random.below(2));
    const Layout& layout = pasted_layouts()[trial / 10 % 2];
    Tour tour = some_tours(board, 1, random).front();
    EXPECT_THAT(accepted(above + lay_out(layout, board, tour) + below), ElementsAre(tour))
        << above << lay_out(layout, board, tour) << below;
    std::swap(tour[2], tour[5]);
    if (!is_broken(layout, board, tour)) continue;
    EXPECT_THAT(accepted(above + lay_out(layout, board, tour) + below), IsEmpty());
  }
  EXPECT_THAT([] { read_all("0 0 0 0\n" + kSmallGrid); }, is_refused_with("may be figures"));
}

TEST(PastedReader, GridsMayHaveNumberedColumnsOrComeInParts) {
  for (const char* const text :
       {"    1  2  3  4\n1   1  4  7 10\n2  12  9  2  5\n3   3  6 11  8\n",
        ",0,1,2,3\n0,0,3,6,9\n1,11,8,1,4\n2,2,5,10,7\n",
        "3 | 1 4 7 10 | 3\n2 | 12 9 2 5 | 2\n1 | 3 6 11 8 | 1\n    1 2 3 4\n",
        "| 1 | 4 | 7 | 10 |\n|--|--|--|--|\n| 12 | 9 | 2 | 5 |\n| 3 | 6 | 11 | 8 |\n",
        "[[ 1  4  7\n  10]\n [12  9  2\n   5]\n [ 3  6 11\n   8]]\n",
        "A =\n\n Columns 1 through 3\n\n 1 4 7\n 12 9 2\n 3 6 11\n\n Column 4\n\n 10\n 5\n 8\n",
        "1E+00;4E+00;7E+00;1E+01\n1.2E+01;9;2;5\n3;6;11;8\n", "１ ４ ７ １０\r12\u00a09 2 5\r3 6 11 8\n12"}) {
    EXPECT_THAT(accepted(text), ElementsAre(kSmallTour)) << text;
  }
}

TEST(PastedReader, ListsOfListsHoldManyTours) {
  const Tour reverse(kSmallTour.rbegin(), kSmallTour.rend());
  for (const char* const text : {"[[[1,4,7,10],[12,9,2,5],[3,6,11,8]],[[12,9,6,3],[1,4,11,8],[10,7,2,5]]]",
                                 "[[0,6,8,1,7,9,2,11,5,3,10,4],[4,10,3,5,11,2,9,7,1,8,6,0]]",
                                 "1\n1 4 7 10\n12 9 2 5\n3 6 11 8\n\n2\n12 9 6 3\n1 4 11 8\n10 7 2 5\n\n2\n"}) {
    EXPECT_THAT(accepted(text), ElementsAre(kSmallTour, reverse)) << text;
  }
}

TEST(PastedReader, MovesMayNameBothTheirSquares) {
  const Board board(3, 4);
  std::string names, pairs;
  for (std::size_t i = 1; i < kSmallTour.size(); ++i) {
    const Square from = kSmallTour[i - 1], to = kSmallTour[i];
    names += square_name(board, from) + square_name(board, to) + " ";
    pairs += fmt::format("({}, {}) -> ({}, {})\n", from / 4, from % 4, to / 4, to % 4);
  }
  EXPECT_THAT(accepted(names), ElementsAre(kSmallTour));
  EXPECT_THAT(accepted(pairs), ElementsAre(kSmallTour));
}

TEST(PastedReader, OnlyAClosedTourMayNameItsFirstSquareAgain) {
  const Board board(6, 6);
  const Tour cycle = solve({.board = board, .closed = true}).tour;
  Tour round = cycle, open = kSmallTour;
  round.push_back(round.front());
  open.push_back(open.front());
  for (const Layout& layout : pasted_layouts()) {
    if (layout.is_grid) continue;
    EXPECT_THAT(accepted(lay_out(layout, board, round)), ElementsAre(cycle)) << layout.title;
    EXPECT_THAT(accepted(joined(layout, board, {round, round}, "\n")), ElementsAre(cycle, cycle)) << layout.title;
    EXPECT_THAT(read_all(lay_out(layout, Board(3, 4), open)).faults, ElementsAre(HasSubstr("written as closed")))
        << layout.title;
  }
}

TEST(PastedReader, HolesComeFromTheGridOrTheMap) {
  const Board ring(3, 3, {4});
  const Tour tour{0, 5, 6, 1, 8, 3, 2, 7};
  EXPECT_EQ(read_all("1 4 7\n6 # 2\n3 8 5").reading.board, ring);
  for (const char* const hole : {"#", ".", "0", "-1", "x", "-", ""}) {
    const std::string text = fmt::format("1,4,7\n6,{},2\n3,8,5\n", hole);
    EXPECT_THAT(accepted(text, {ring}), ElementsAre(tour)) << text;
    EXPECT_EQ(accepted(text).empty(), hole[0] != '#') << text;
  }
  EXPECT_THAT(read_all("1 4 7\n6 9 2\n3 8 5", {ring}).faults, ElementsAre("line 2: 9 stands on b2, which is a hole"));
}

TEST(PastedReader, FaultsAreNamedWithTheirLines) {
  const std::pair<const char*, const char*> cases[] = {
      {"1 4 7 10\n12 9 2 5\n3 6 4 8\n", "line 3: 4 stands twice, on b3 and c1, and 11 is missing"},
      {"1 4 7 10\n12 9 2 5\n3 6 31 8\n", "line 3: 31 on c1 is beyond the last step, and 11 is missing"},
      {"1 4 7 10\n12 9 2 5\n3 6 1l 8\n", "line 3: '1l' on c1 is no step number, and 11 is missing"},
      {"1 4 7 10\n12 9 2\n3 6 11 8\n", "line 2: row 2 has 3 cells, but the board has 4 columns"},
      {"1 4 7 10\n0 9 2 5\n3 6 0 8\n", "line 2: 10 squares of 12; a2 is never visited"},
      {"0 3 6 9\n11 8 1 4\n2 5 -1 7\n", "line 3: c1 is never visited, and 10 is missing"},
      {"Title\n\n1 4 7 10\n12 9 2 5\n3 8 11 6\n", "line 5: step 5 to 6, d2 to d1, is not a knight's move"},
      {"0 3 6 9\n11 8 1 4\n2 7 10 5\n",
       "line 3: step 5 to 6, d2 to d1, is not a knight's move (the grid counts from 0, so step 6 is its 5)"},
      {"a3 c2 a1 b3 d2 b1\nc3 d1 b2 d3 z9 a2", "line 2: step 11, z9, is off the 3x4 board"},
      {"a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 cI a2", "line 1: step 11, 'cI', is no square"},
      {"a3 c2 a1 b3 d2 b1\nc3 d1 b2 d3 b2 a2", "line 2: b2 is visited twice, at steps 9 and 11; c1 is never visited"},
      {"0,6,8,1,7,9,2,11,5,3,10", "line 1: 11 squares of 12; a2 is never visited"},
      {"1,7,9,2,8,10,3,12,6,4,99,5", "line 1: step 11, index 99, is off the 3x4 board"},
  };
  for (const auto& [text, fault] : cases) EXPECT_THAT(read_all(text).faults, ElementsAre(fault)) << text;
  EXPECT_THAT(read_all(kSmallGrid, {Board(4, 3)}).faults, ElementsAre("line 1: the grid is 3x4, but the board is 4x3"));
}

TEST(PastedReader, TwoReadingsThatDisagreeNeedAChoice) {
  const std::string indexes_in_rows = "0 6 8 1\n7 9 2 11\n5 3 10 4\n", grid_in_a_line = "1 4 7 10 12 9 2 5 3 6 11 8\n";
  EXPECT_THAT([&] { read_all(indexes_in_rows); }, is_refused_with("--input-format indexes"));
  EXPECT_THAT(accepted(indexes_in_rows, {.format = InputFormat::indexes}), ElementsAre(kSmallTour));
  EXPECT_THAT(accepted(indexes_in_rows, {.format = InputFormat::grid}), IsEmpty());

  EXPECT_THAT([&] { read_all(grid_in_a_line); }, is_refused_with("--input-format grid"));
  EXPECT_THAT(accepted(grid_in_a_line, {.format = InputFormat::grid}), ElementsAre(kSmallTour));
  EXPECT_THAT(accepted(grid_in_a_line, {.format = InputFormat::indexes}), IsEmpty());

  const std::string both = kSmallGrid + "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2\n";
  for (const InputFormat format : {InputFormat::automatic, InputFormat::grid, InputFormat::squares}) {
    EXPECT_THAT(accepted(both, {.format = format}), ElementsAre(kSmallTour));
  }
}

TEST(PastedReader, ToursOfAnySizesAndLayoutsMayFollowOneAnother) {
  Random random(5);
  const std::vector<Board> boards{Board(3, 4), Board(5, 5), Board(6, 5), Board(6, 6), Board(8, 8), Board(12, 11)};
  const std::vector<Layout>& layouts = pasted_layouts();
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<Tour> tours;
    std::string text;
    for (const char* const before : {"", "\n", "The next one:\n"}) {
      const Board& board = boards[random.below(boards.size())];
      const Layout& layout = layouts[random.below(layouts.size())];
      const Tour tour = some_tours(board, 1, random).front();
      if (!layout.stacks || (!tours.empty() && tour == tours.back())) continue;
      text += before + lay_out(layout, board, tours.emplace_back(tour));
    }
    EXPECT_TRUE(accepted(text) == tours) << text;
  }
}

TEST(PastedReader, AListAndAGridOfOneTourAreOneTour) {
  Random random(6);
  const Board board(6, 6);
  const std::vector<Tour> tours = some_tours(board, 2, random);
  const Layout &grid = pasted_layouts().front(), written{.is_grid = true, .entry = "{step1:3}", .separator = ""};
  for (const Layout& list : pasted_layouts()) {
    if (list.is_grid) continue;
    const auto shown = [&](const Layout& layout, int tour) { return lay_out(layout, board, tours[tour]) + "\n"; };
    EXPECT_EQ(accepted(shown(list, 0) + shown(grid, 0) + shown(list, 1) + shown(grid, 1)), tours) << list.title;
    EXPECT_EQ(accepted(shown(written, 0) + shown(list, 0) + shown(list, 1)), tours) << list.title;
    EXPECT_THAT(accepted(shown(list, 0) + shown(grid, 0) + shown(list, 0)), ElementsAre(tours[0], tours[0]))
        << list.title;
  }
}

TEST(PastedReader, FiguresAroundATourAreOtherTextAndHideNoWrongTour) {
  Random random(7);
  const Board board(6, 6);
  const std::vector<Tour> tours = some_tours(board, 2, random);
  std::string empty_board, wide_table;
  for (int row = 1; row <= 6; ++row) {
    empty_board += "0 0 0 0 0 0\n";
    wide_table += fmt::format("{} {} {} 7 250 {}\n", row, 1000 * row, 37 * row, 900 - row);
  }
  for (const std::string& figures :
       {empty_board, wide_table,
        std::string("| depth | nodes | cut |\n| 1 | 8 | 0 |\n| 2 | 56 | 3 |\n| 3 | 340 | 29 |\n"),
        std::string("stats: nodes seen = 1,204,118\nstats: nodes left = 1,204,002\n"),
        std::string("depth 3 nodes 40\ndepth 4 nodes 171\n"),
        std::string("2 3 4 4 3 2\n3 4 6 6 4 3\n4 6 8 8 6 4\n4 6 8 8 6 4\n3 4 6 6 4 3\n2 3 4 4 3 2\n"),
        std::string("2024\n")}) {
    for (const Layout& layout : pasted_layouts()) {
      const auto amid = [&](const Tour& tour) {
        return fmt::format("{0}\n{1}\n{0}", figures, lay_out(layout, board, tour));
      };
      EXPECT_THAT(accepted(amid(tours[0])), ElementsAre(tours[0])) << amid(tours[0]);
      const Tour wrong = changed(tours[1], board.cells(), random);
      if (!is_broken(layout, board, wrong)) continue;
      EXPECT_THAT(accepted(amid(tours[0]) + amid(wrong)), IsEmpty()) << amid(wrong);
    }
  }
}

TEST(PastedReader, GridsMayStandSideBySide) {
  Random random(8);
  const std::vector<Board> boards{Board(5, 5), Board(5, 6), Board(6, 6), Board(8, 8)};
  for (int trial = 0; trial < 200; ++trial) {
    const Layout layout{.is_grid = true, .entry = trial % 2 == 0 ? "{step1:3}" : "{step0:3} |"};
    std::vector<std::string> lines(8);
    std::vector<Tour> tours;
    for (std::size_t i = 0, width = 0; i < 2U + trial % 3; ++i) {
      const Board& board = boards[trial % 4 < 2 ? random.below(4) : trial / 4 % 4];
      Tour& tour = tours.emplace_back(some_tours(board, 1, random).front());
      if (trial % 5 == 0 && i == 1) std::swap(tour[3], tour[8]);
      const std::vector<std::string> rows = lines_of(lay_out(layout, board, tour));
      for (std::size_t row = 0; row < rows.size(); ++row)
        lines[row] = fmt::format("{:{}}{}", lines[row], width, rows[row]);
      width += rows.front().size() + 3;
    }
    const std::string text = fmt::format("{}", fmt::join(lines, "\n"));
    const Read read = read_all(text);
    EXPECT_TRUE(read.tours == tours && read.faults.size() == (trial % 5 == 0 ? 1 : 0)) << text;
  }
}

TEST(PastedReader, ACellThatIsNoNumberKeepsItsPlace) {
  for (const char* const text :
       {"♞ 4 7 10\n12 9 2 5\n3 6 11 8\n", "0 3 6 9\n* 8 1 4\n2 5 10 7\n", "K 3 6 9\n11 8 1 4\n2 5 10 7\n",
        "S 4 7 10\nE 9 2 5\n3 6 11 8\n", "* 1 4 7 10 *\n* 12 9 2 5 *\n* 3 6 11 8 *\n"}) {
    EXPECT_THAT(accepted(text), ElementsAre(kSmallTour)) << text;
  }
  for (const char* const cell : {"-", "--", ".", "x", "*", "None", "-1", "0", "  "}) {
    for (const char* const form : {" 1,  4,  7,{0:>3}\n{0:>2},  9,  2,  5\n 3,  6,{0:>3},  8\n",
                                   "    1    4    7{0:>5}\n{0:>5}    9    2    5\n    3    6{0:>5}    8\n"}) {
      const std::string text = fmt::format(fmt::runtime(form), cell);
      EXPECT_THAT(read_all(text).faults, ElementsAre(HasSubstr("9 squares of 12"))) << text;
    }
  }
  EXPECT_THAT(read_all("1 4 7 10\n- 9 2 5\n3 6 11 8\n").faults, ElementsAre(HasSubstr("11 squares of 12")));
  EXPECT_THAT([] { read_all("1 4 7 10\nX 9 2 5\n3 6 11 8\n"); },
              is_refused_with("may be a square that is never visited"));
}

TEST(PastedReader, AGridInDoubtIsRefusedAndNotCalledWrong) {
  for (const Board& board : {Board(10, 10), Board(9, 13), Board(20, 20)}) {
    const Tour tour =
        solve({.board = board, .pins = {{0, 0}, {board.cells() - 1, board.cells() % 2 == 0 ? 1 : 2}}}).tour;
    std::vector<int> steps(board.cells());
    for (int step = 0; step < board.cells(); ++step) steps[tour[step]] = step + 1;
    std::string last_digits, run_together;
    for (Square cell = 0; cell < board.cells(); ++cell) {
      const char* const end = board.col(cell) + 1 == board.cols() ? "\n" : "";
      last_digits += fmt::format("{:02} {}", steps[cell] % 100, end);
      run_together += fmt::format("{:3}{}", steps[cell], end);
    }
    EXPECT_THAT([&] { read_all(last_digits); }, is_refused_with("print them in full")) << last_digits;
    EXPECT_THROW(read_all(run_together), InputError) << run_together;
  }
}

TEST(PastedReader, APathInRaggedRowsNeedsItsBoard) {
  const std::string ragged = " 1 12 17  8 19\n 4  7  2 13 16\n11 14  5 18  9\n 6  3 10 15\n";
  EXPECT_THAT([&] { read_all(ragged); }, is_refused_with("write '#' for each or give the --map"));
  EXPECT_EQ(accepted(ragged, {Board(4, 5, {19})}).size(), 1);
  EXPECT_THAT(read_all(ragged, {Board(4, 5)}).faults, ElementsAre(HasSubstr("e1 is never visited")));
}

TEST(PastedReader, APathThatRunsInALoopIsOneWrongTour) {
  Tour loop;
  for (int lap = 0; lap < 9; ++lap) loop.insert(loop.end(), {0, 8, 21, 13});
  for (const Layout& layout : {Layout{.entry = "{name}", .separator = "\n"},
                               Layout{.entry = "({row1},{col1})", .wrap = 12}, Layout{.entry = "{name}"}}) {
    EXPECT_THAT(read_all(lay_out(layout, Board(6, 6), loop), {Board(6, 6)}).faults,
                ElementsAre(HasSubstr("a6 is visited twice")));
  }
}

TEST(PastedReader, NumberedLinesMayHoldIndexesOrSteps) {
  const std::string indexes = lay_out({.entry = "{step1} {index0}", .separator = "\n"}, Board(3, 4), kSmallTour);
  const std::string steps =
      lay_out({.is_grid = true, .entry = "{index1} {step1}", .separator = "\n"}, Board(3, 4), kSmallTour);
  EXPECT_THAT(accepted(indexes), ElementsAre(kSmallTour));
  EXPECT_THAT([&] { read_all(steps); }, is_refused_with("--input-format grid"));
  EXPECT_THAT(accepted(steps, {.format = InputFormat::grid}), ElementsAre(kSmallTour));
}

TEST(PastedReader, AListMayRunDownColumnsOrHaveTwoDigitsForASquare) {
  EXPECT_THAT(accepted("1. a3  5. d2   9. b2\n2. c2  6. b1  10. d3\n3. a1  7. c3  11. c1\n4. b3  8. d1  12. a2\n"),
              ElementsAre(kSmallTour));
  EXPECT_THAT(accepted("11 23 31 12 24 32 13 34 22 14 33 21\n"), ElementsAre(kSmallTour));
  EXPECT_THAT(accepted("11 23 31 12 24 32 13 22 34 14 33 21\n"), IsEmpty());
}

TEST(PastedReader, PairsAreNeverTurnedUnasked) {
  const std::string text = lay_out({.entry = "({col0},{row0})"}, Board(3, 4), kSmallTour);
  const Read read = read_all(text, {Board(3, 4)});
  EXPECT_THAT(read.faults, ElementsAre(HasSubstr("off the 3x4 board")));
  EXPECT_THAT(read.remark, HasSubstr("--input-format xy"));
  EXPECT_THAT(accepted(text, {Board(3, 4), InputFormat::xy}), ElementsAre(kSmallTour));
}

TEST(PastedReader, TextWithoutATourIsRefused) {
  for (const char* const text : {"", " \n\n", "No solution found", "the knight stands on a1", "2024", "3 4", "# # #",
                                 "[]", "Tried 1 start in 250 ms", "1999 2005 2017 2024 3000"}) {
    EXPECT_THAT([&] { read_all(text); }, is_refused_with("no tour")) << text;
  }
}

}  // namespace
}  // namespace ktour::support
