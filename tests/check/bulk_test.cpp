// Faults of every kind are planted among valid tours, and the check in bulk must find just those.
#include <set>

#include "import/read_all.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

// Turning round the end of a path, from a neighbour of its last square on, gives another path.
void turn_end(const Board& board, Tour& tour, Random& random) {
  const Neighbours near = board.neighbours(tour.back());
  std::reverse(std::ranges::find(tour, near[static_cast<int>(random.below(near.size()))]) + 1, tour.end());
}

// One sequence for all that the problem takes for the same tour.
Tour least_form(const Problem& problem, Tour tour) {
  if (problem.counts_cycles()) std::rotate(tour.begin(), std::ranges::min_element(tour), tour.end());
  Tour reverse = tour;
  std::reverse(reverse.begin() + (problem.counts_cycles() ? 1 : 0), reverse.end());
  return problem.ignores_direction() ? std::min(tour, reverse) : tour;
}

// A tour with one fault, or a form of an earlier one. By chance, it may be valid and new.
Tour spoilt(const Board& board, Tour tour, Random& random) {
  const std::size_t step = random.below(tour.size()), other = random.below(tour.size());
  const auto at = tour.begin() + static_cast<std::ptrdiff_t>(step);
  const auto any_below = [&](int end) { return static_cast<Square>(random.below(end)); };
  switch (random.below(10)) {
    case 0:
      std::swap(*at, tour[other]);
      break;
    case 1:
      std::reverse(at, tour.end());
      break;  // at most one bad move
    case 2:
      *at = tour[other];
      break;
    case 3:
      tour.back() = tour.end()[-3];
      break;  // a square twice, with no bad move
    case 4:
      *at = board.holes().empty() ? any_below(board.cells()) : board.holes().front();
      break;
    case 5:
      *at += random.below(2) == 0 ? 64 << random.below(2) : board.cells();
      break;  // its low bits may be right
    case 6:
      turn_end(board, tour, random);
      break;  // another end, and perhaps no closing move
    case 7:
      std::ranges::reverse(tour);
      break;
    case 8:
      std::rotate(tour.begin(), at, tour.end());
      break;
    default:
      break;
  }
  return tour;
}

std::vector<Tour> tours_with_faults(const Problem& problem, Tour tour, Random& random) {
  const std::uint64_t rarity = std::uint64_t{4} << random.below(6);
  std::vector<Tour> tours{tour};
  std::set<Tour> forms{least_form(problem, tour)};
  for (int turn = 0; turn < 3000 && tours.size() < 300; ++turn) {
    turn_end(problem.board, tour, random);
    if (!support::is_tour(problem, tour) || !forms.insert(least_form(problem, tour)).second) continue;
    tours.push_back(tour);
    if (random.below(rarity) > 0) continue;
    Tour earlier = tours[random.below(tours.size())];
    tours.push_back(spoilt(problem.board, support::is_tour(problem, earlier) ? earlier : tour, random));
  }
  return tours;
}

// Squares beyond the board get names beyond each of its four sides.
std::string spelt(const Board& board, const std::vector<Tour>& tours, Format format) {
  std::string text = format == Format::npy ? npy_header(board, tours.size()) : "";
  for (const Tour& tour : tours) {
    for (const Square square : tour) {
      if (format != Format::moves) {
        text += static_cast<char>(square);
        continue;
      }
      std::string name = square_name(board, square % board.cells());
      if (square >= board.cells())
        name[square % 2] = std::array{static_cast<char>('a' + board.cols()), '0', '`',
                                      static_cast<char>('1' + board.rows())}[square % 4];
      text += name + ' ';
    }
    if (format == Format::moves) text.back() = '\n';
  }
  return text;
}

struct BulkOutcome {
  AuditCounts counts;
  std::uint64_t in_bulk = 0;

  std::string words() const {
    std::string text = fmt::format("{} {} {} {}", counts.tours, counts.wrong, counts.repeats, counts.closed);
    for (const auto& [place, fault, original] : counts.findings) {
      text += fmt::format("\n{} on {}: {} {} {}", place.number, place.line, fault.why, fault.line,
                          original.value_or(TourPlace()).line);
    }
    return text;
  }
};

BulkOutcome audit_text(Audit& audit, std::string_view text, const ReadOptions& options, bool in_bulk) {
  BulkOutcome outcome;
  do {
    TourReader reader(memory_source(text), options);
    std::uint64_t number = 0;
    for (ReadTour tour; reader.next(tour);) {
      audit.accumulator().add(tour, ++number);
      const std::uint64_t more = in_bulk ? audit.accumulator().add_in_bulk(reader, number) : 0;
      number += more;
      outcome.in_bulk += more;
    }
  } while (audit.needs_another_pass({}));
  outcome.counts = audit.finish({});
  return outcome;
}

TEST(Bulk, FindsEveryPlantedFault) {
  const std::vector<Board> boards{Board(8, 8),
                                  Board(6, 6),
                                  Board(5, 6),
                                  Board(3, 12),
                                  Board(9, 6),
                                  Board(7, 7, {0}),
                                  Board(8, 8, {0, 63, 7, 56}),
                                  Board(3, 5, {}, parse_piece("king"), Wrap::cols)};
  Random random(1);
  AuditCounts all;
  std::uint64_t in_bulk = 0;
  for (std::size_t trial = 0; trial < 6 * boards.size(); ++trial) {
    const Board& board = boards[trial / 6];
    const Tour first = solve({.board = board, .closed = true}, random.next()).tour;
    ASSERT_FALSE(first.empty()) << describe(board);
    Problem problem{.board = board, .closed = trial % 3 == 0, .undirected = trial % 6 == 1};
    if (trial % 6 >= 3) problem.pin_start(first.front());
    if (trial % 6 == 5) problem.pin(2, first[2]);
    const std::vector<Tour> tours = tours_with_faults(problem, first, random);
    AuditCounts wanted;
    for (std::set<Tour> forms; const Tour& tour : tours) {
      const bool is_valid = std::ranges::max(tour) < board.cells() && support::is_tour(problem, tour);
      wanted.wrong += is_valid ? 0 : 1;
      wanted.closed += is_valid && board.is_move(tour.back(), tour.front()) ? 1 : 0;
      wanted.repeats += is_valid && !forms.insert(least_form(problem, tour)).second ? 1 : 0;
    }
    for (const Format format : {Format::moves, Format::npy, Format::raw}) {
      const std::string text = spelt(board, tours, format);
      ReadOptions options{board, parse_input_format(name_of(format))};
      Audit plain(problem, RepeatCheck::at_end, 1 << 20);
      const std::string one_by_one = audit_text(plain, text, options, false).words();
      for (const Isa isa : supported_isas()) {
        SCOPED_TRACE(fmt::format("{}, as {}, by {}", describe(problem), name_of(format), name_of(isa)));
        const bool is_screened = random.below(4) > 0;
        Audit audit(problem, is_screened ? RepeatCheck::screened : RepeatCheck::at_end, 1 << (10 + random.below(12)),
                    isa);
        audit.fit_to_disk(tours.size(), 1 << (10 + random.below(4)));
        options.isa = isa;
        const BulkOutcome found = audit_text(audit, text, options, true);
        ASSERT_EQ(found.words(), one_by_one);
        ASSERT_EQ(std::tuple(found.counts.tours, found.counts.wrong, found.counts.repeats, found.counts.closed),
                  std::tuple(tours.size(), wanted.wrong, wanted.repeats, wanted.closed));
        in_bulk += found.in_bulk;
      }
    }
    all.tours += tours.size();
    all.wrong += wanted.wrong;
    all.repeats += wanted.repeats;
  }
  EXPECT_GT(all.wrong, 200);
  EXPECT_GT(all.repeats, 50);
  EXPECT_GT(in_bulk, 2 * all.tours);
}

// Whatever byte stands at whatever place of a line, no more is read in bulk than is read alone.
TEST(Bulk, ReadsOnlyLinesThatAreSpeltRight) {
  const Board board(3, 4);
  const std::string text = support::written(board, support::brute_force({board}), Format::moves);
  const std::size_t line = text.find('\n') + 1;
  Random random(2);
  for (int trial = 0; trial < 1000; ++trial) {
    std::string changed = text;
    changed[line + random.below(text.size() - line)] = "`adeA0134:, \n\t\xE1"[random.below(15)];
    for (const Isa isa : supported_isas()) {
      TourReader reader(memory_source(changed), {.board = board, .isa = isa});
      ReadTour tour;
      reader.next(tour);
      const ByteRows rows = reader.next_rows(1 + random.below(20));
      for (std::size_t i = 0; i < rows.count; ++i) {
        ASSERT_LT(std::ranges::max(rows[i]), board.cells());
        ASSERT_EQ(spelt(board, {rows.copy(i, tour).squares}, Format::moves), changed.substr((i + 1) * line, line));
      }
      ASSERT_TRUE(rows.count > 0 || changed != text);
    }
  }
}

TEST(Bulk, LeavesFurtherConditionsToTheCheckOfEachTour) {
  EXPECT_TRUE(Verifier({.pins = {{0, 0}}, .closed = true}).checks_in_bulk());
  for (const Problem& problem :
       {Problem{.classes = true}, Problem{.strict_warnsdorff = true}, Problem{.required = {{0, 10}}},
        Problem{.forbidden = {{0, 10}}}, Problem{.symmetry = kHalfTurn}, Problem{Board(5, 13)}})
    EXPECT_FALSE(Verifier(problem).checks_in_bulk()) << describe(problem);
}

}  // namespace
}  // namespace ktour
