// No row of a table or an array of tours is passed over, wherever it stands and whatever it holds.
#include <fmt/ranges.h>

#include <cmath>
#include <functional>

#include "import/pasted_layouts.hpp"
#include "import/read_all.hpp"
#include "support/brute_force.hpp"

namespace ktour::support {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int kMinusOne = -1, kNotANumber = -2;
constexpr int kKindsOfRow = 10;

// A row that is no tour. It may hold the two values above.
Tour spoilt(Tour tour, int kind, Random& random) {
  const std::size_t length = tour.size(), some = 3 + random.below(length - 4);
  switch (kind) {
    case 0:
      return Tour(length, 0);
    case 1:
      return Tour(length, kMinusOne);
    case 2:
      return Tour(length, kNotANumber);
    case 3:
      return Tour(length, tour.front());
    case 4:
      std::fill(tour.begin() + static_cast<int>(some), tour.end(), 0);
      return tour;
    case 5:
      std::fill(tour.begin() + static_cast<int>(some) - 2, tour.end(), kMinusOne);
      return tour;
    case 6:
      std::fill(tour.begin() + static_cast<int>(some) - 2, tour.end(), kNotANumber);
      return tour;
    case 7:
      for (Square& square : tour) square = static_cast<Square>(random.below(length));
      return tour;
    case 8:
      for (std::size_t step = 2; step < length; ++step) tour[step] = tour[step - 2];
      return tour;
    default:
      tour.resize(some);
      return tour;
  }
}

// `entry` is a Layout's, and `opening` is formatted with the number of the row.
struct Table {
  std::string title, entry, separator, opening = "", closing = "", between = "\n", head = "", foot = "\n";
  bool keeps_rows_apart = true;  // else a wrong row may be taken for two, or spoil its neighbour
};

std::string table_of(const Table& table, const std::vector<std::string>& spellings, const std::vector<Tour>& rows) {
  std::string text = table.head;
  if (const std::size_t at = text.find('@'); at != std::string::npos) {
    std::vector<std::string> columns;
    columns.reserve(spellings.size());
    for (std::size_t step = 0; step < spellings.size(); ++step)
      columns.push_back(text.substr(at + 1) + std::to_string(step));
    text = fmt::format("{}{}\n", text.substr(0, at), fmt::join(columns, ","));
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::vector<std::string> entries;
    for (const Square square : rows[row]) {
      entries.push_back(square < 0 ? (square == kMinusOne ? "-1" : "NaN") : spellings[square]);
    }
    text += fmt::format("{}{}{}{}", row > 0 ? table.between : "", fmt::format(fmt::runtime(table.opening), row),
                        fmt::join(entries, table.separator), table.closing);
  }
  return text + table.foot;
}

const std::vector<Table> kTables{
    {"CSV", "{index0}", ","},
    {"numbers", "{index0}", " "},
    {"numbers from 1, with tabs", "{index1}", "\t"},
    {"floats with semicolons", "{index0}.0", ";", "", "", "\r\n"},
    {"pandas", "{index0}", ",", "", "", "\n", "@"},
    {"pandas with its index", "{index0}", ",", "{},", "", "\n", ",@"},
    {"named columns", "{index0}", ",", "", "", "\n", "@step_"},
    {"columns named as squares", "{index0}", ",", "", "", "\n", "@s"},
    {"a title and a total", "{index0}", " ", "", "", "\n", "My tours\n", "\nThat took 0.25 s\n"},
    {"labelled lines", "{index0}", " ", "Tour {}: "},
    {"lists after their numbers", "{index0}", ", ", "{},\"[", "]\"", "\n", "id,tour\n"},
    {"Python lines", "{index0}", ", ", "[", "]"},
    {"JSON", "{index0}", ",", "[", "]", ",", "[", "]\n"},
    {"tuples", "{index0}", ", ", "(", ")", ", ", "[", "]\n"},
    {"JSON under a key", "{index0}", ",\n", "[\n", "\n]", ",\n", "{\"n\": 5, \"tours\": [\n", "\n]}\n", false},
    {"NumPy", "{index0:2}", " ", "[", "]", "\n ", "[", "]\n"},
    {"names", "{name}", " "},
    {"names in paragraphs", "{name}", " ", "", "", "\n\n"},
    {"JSON lines", "\"{name}\"", ",", "{{\"moves\":[", "],\"closed\":false}"},
    {"JSON with a key for each", "\"{name}\"", ", ", "\"t{}\": [", "]", ", ", "{", "}\n", false},
    {"pairs", "({row0}, {col0})", ", ", "[", "]"},
    {"JSON pairs", "[{row0},{col0}]", ",", "[", "]", ",", "[", "]\n", false},
};

// The board of a knight as a graph, whose vertices have the names of the squares.
Board as_graph(const Board& board) {
  std::vector<std::string> names;
  std::vector<Edge> edges;
  for (Square square = 0; square < board.cells(); ++square) {
    names.push_back(square_name(board, square));
    for (const Square other : board.neighbours(square)) edges.emplace_back(square, other);
  }
  return Board::of_graph(names, edges);
}

// Calls `check` with tours among which one row is spoilt, in each way and at each place.
void for_each_spoilt(const std::vector<Tour>& sound, Random& random,
                     const std::function<void(const std::vector<Tour>&, int)>& check) {
  for (int kind = 0; kind < kKindsOfRow; ++kind) {
    for (const int place : {0, 1, 2}) {
      std::vector<Tour> rows = sound;
      rows.resize(place == 1 || random.below(2) == 0 ? 3 : 2);
      const int wrong = std::min(place, static_cast<int>(rows.size()) - 1);
      rows[wrong] = spoilt(rows[wrong], kind, random);
      check(rows, wrong);
    }
  }
}

// Whether all tours but the wrong one are read as they are, and that one is a fault.
bool finds_just(const std::string& bytes, const ReadOptions& options, const std::vector<Tour>& rows, int wrong) {
  try {
    Read read = read_all(bytes, options);
    if (read.faults.size() != 1 || read.tours.size() != rows.size()) return false;
    read.tours[wrong] = rows[wrong];
    return read.tours == rows;
  } catch (const InputError&) {
    return false;
  }
}

TEST(WrongRows, EveryRowOfATableIsJudged) {
  Random random(1);
  for (const Board& board : {Board(4, 5), Board(3, 4)}) {
    const std::vector<Tour> all = brute_force({board});
    for (const Table& table : kTables) {
      std::vector<std::string> spellings(board.cells());
      for (Square square = 0; square < board.cells(); ++square)
        spellings[square] = lay_out({.entry = table.entry, .closing = ""}, board, {square});
      std::vector<Tour> sound;
      while (sound.size() < 3) {
        const Tour& tour = all[random.below(all.size())];
        if (std::ranges::count(sound, tour) == 0) sound.push_back(tour);
      }
      for (const ReadOptions& options : {ReadOptions(), ReadOptions{board}, ReadOptions{as_graph(board)}}) {
        const bool is_for_boards = table.entry.find("row0") != std::string::npos || table.entry == "{index1}" ||
                                   table.head.ends_with('@') || table.head.starts_with("id");
        if (options.is_graph() && is_for_boards) continue;
        EXPECT_EQ(accepted(table_of(table, spellings, sound), options), sound) << table.title;
        for_each_spoilt(sound, random, [&](const std::vector<Tour>& rows, int wrong) {
          const std::string text = table_of(table, spellings, rows);
          EXPECT_TRUE(table.keeps_rows_apart ? finds_just(text, options, rows, wrong) : accepted(text, options).empty())
              << table.title << (options.is_graph() ? ", on a graph" : "") << ":\n"
              << text;
        });
      }
    }
  }
}

TEST(WrongRows, AnEmptyRowIsJudged) {
  const std::string tour = "[0,6,8,1,7,9,2,11,5,3,10,4]",
                    names = R"(["a3","c2","a1","b3","d2","b1","c3","d1","b2","d3","c1","a2"])";
  for (const std::string row : {"[]", "null", "[0]", R"(["x","y"])"}) {
    for (const std::string form : {"[{0},{1}]", "[{1},{0}]", "{{\"tour\":{0}}}\n{{\"tour\":{1}}}\n",
                                   "{{\"moves\":{1},\"closed\":false}}\n{{\"moves\":{2},\"closed\":false}}\n",
                                   "{{\"moves\":{2},\"closed\":false}}\n{{\"moves\":{1},\"closed\":false}}\n"}) {
      const std::string text = fmt::format(fmt::runtime(form), tour, row, names);
      EXPECT_THAT(accepted(text), IsEmpty()) << text;
      EXPECT_THAT(accepted(text, {as_graph(Board(3, 4))}), IsEmpty()) << text;
    }
  }
}

TEST(WrongRows, FiguresBesideATableAreNoRows) {
  const std::string tour = "0 6 8 1 7 9 2 11 5 3 10 4\n", reverse = "4 10 3 5 11 2 9 7 1 8 6 0\n";
  for (const std::string form : {"2\n{}{}", "{}{}2\n", "3 4\n{}{}", "1\n{}2\n{}", "{}-1\n{}-1\n", "{}- - - -\n{}",
                                 "{}{}\nNodes:\n3 9 11\n", "{}{}1728 250\n", "3 4\n{}3 4\n{}"}) {
    const std::string text = fmt::format(fmt::runtime(form), tour, reverse);
    EXPECT_EQ(accepted(text).size(), 2) << text;
  }
}

TEST(WrongRows, AnUnfilledGridAmongGridsIsJudged) {
  const std::string grid = "1 4 7 10\n12 9 2 5\n3 6 11 8\n", reverse = "12 9 6 3\n1 4 11 8\n10 7 2 5\n";
  for (const std::string cell : {"0", "-1", "nan", "7"}) {
    const std::string row = fmt::format("{0} {0} {0} {0}\n", cell), unfilled = fmt::format("{0}{0}{0}", row);
    for (const std::string form :
         {"{0}\n{2}\n{1}", "{0}\n{1}\n{2}", "{0}{2}{1}", "Tour 1:\n{0}Tour 2:\n{2}Tour 3:\n{1}"}) {
      const std::string text = fmt::format(fmt::runtime(form), grid, reverse, unfilled);
      EXPECT_THAT(accepted(text), IsEmpty()) << text;
    }
  }
  for (const char* const text : {"[[[0,0,0,0],[0,0,0,0],[0,0,0,0]],[[1,4,7,10],[12,9,2,5],[3,6,11,8]]]",
                                 "[[[0 0 0 0]\n[0 0 0 0]\n[0 0 0 0]]\n\n[[1 4 7 10]\n[12 9 2 5]\n[3 6 11 8]]]"})
    EXPECT_THAT(read_all(text).faults, ElementsAre(HasSubstr("0 squares of 12"))) << text;
}

TEST(WrongRows, NothingHidesBesideAWholeTour) {
  const std::string tour = "0 6 8 1 7 9 2 11 5 3 10 4", grid = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";
  for (const std::string& text : std::vector<std::string>{
           tour + " 0 0 0 0 0 0 0 0 0 0 0 0", "11 10 9 8 7 6 5 4 3 2 1 0\n" + tour, tour + "\nx,x,x,x,x,x,x,x,x,x,x,x",
           "0 6 8 -3 1 7 9 2 11 5 3 10 4", "0 6 8 3.5 1 7 9 2 11 5 3 10 4", fmt::format("{0}\n12 9 6 3\n\n{0}", grid)})
    EXPECT_THAT(accepted(text), IsEmpty()) << text;
}

TEST(WrongRows, EachObjectSaysWhetherItsOwnTourIsClosed) {
  const std::string text =
      R"([{"closed": false, "moves": [0,6,8,1,7,9,2,11,5,3,10,4]}, {"moves": [4,10,3,5,11,2,9,7,1,8,6,0], "closed": true},
                               {"closed": true, "moves": [0,6,8,1,7,9,2,4,10,3,5,11]}, {"moves": [11,5,3,10,4,2,9,7,1,8,6,0]}])";
  for (const ReadOptions& options : {ReadOptions(), ReadOptions{as_graph(Board(3, 4))}})
    EXPECT_THAT(read_all(text, options).faults, ElementsAre(HasSubstr("line 1: it is written as closed"),
                                                            HasSubstr("line 2: it is written as closed")));
}

TEST(WrongRows, AShortRowIsNoTourOfATinyBoard) {
  EXPECT_THAT(accepted("0 -1 -1 -1 -1 -1\n"), IsEmpty());
  EXPECT_THAT(accepted("a1 b1 c1 c2 b2 a2 a3 b3 c3\na1 b1 b2 a2\n", {.piece = parse_piece("king")}), IsEmpty());
}

// As doubles, with `shape` for the last axes.
std::string array_of(const std::vector<Tour>& rows, const std::string& shape) {
  const std::string header =
      fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}), }}\n", rows.size(), shape);
  std::string bytes = fmt::format("\x93NUMPY\1{0}{1}{0}{2}", '\0', static_cast<char>(header.size()), header);
  for (const Tour& row : rows) {
    for (const Square value : row) {
      const double real = value == kNotANumber ? std::nan("") : value;
      bytes.append(reinterpret_cast<const char*>(&real), sizeof real);
    }
  }
  return bytes;
}

TEST(WrongRows, EveryRowOfAnArrayIsJudged) {
  Random random(2);
  for (const Board& board : {Board(5, 5), Board(3, 4), Board(8, 8)}) {
    const auto as_grid = [&](const Tour& tour) {
      Tour steps(board.cells(), std::min(tour.back(), 0));
      for (int step = 0; step < std::ssize(tour) && tour[step] >= 0; ++step) steps[tour[step]] = step + 1;
      return steps;
    };
    const auto as_pairs = [&](const Tour& tour) {
      Tour pairs;
      for (const Square square : tour)
        pairs.insert(pairs.end(), {square < 0 ? square : board.row(square), board.col(square)});
      return pairs;
    };
    const std::pair<std::string, std::function<Tour(const Tour&)>> forms[] = {
        {std::to_string(board.cells()), [](const Tour& tour) { return tour; }},
        {fmt::format("{}, {}", board.rows(), board.cols()), as_grid},
        {fmt::format("{}, 2", board.cells()), as_pairs}};
    const std::vector<Tour> sound = some_tours(board, 3, random);
    for (const auto& form : forms) {
      const auto saved = [&](std::vector<Tour> rows) {
        for (Tour& row : rows) {
          row.resize(board.cells(), kMinusOne);
          row = form.second(row);
        }
        return array_of(rows, form.first);
      };
      for (const ReadOptions& options : {ReadOptions(), ReadOptions{board}, ReadOptions{as_graph(board)}}) {
        if (options.is_graph() && &form != forms) continue;
        EXPECT_EQ(accepted(saved(sound), options), sound) << form.first;
        for_each_spoilt(sound, random, [&](const std::vector<Tour>& rows, int wrong) {
          EXPECT_TRUE(finds_just(saved(rows), options, rows, wrong)) << form.first << fmt::format(": {}", rows);
        });
      }
    }
  }
}

}  // namespace
}  // namespace ktour::support
