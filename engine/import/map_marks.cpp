// The marks have an order, from the likeliest square to the likeliest hole, and a reading takes the first few that a
// map uses for its squares. Custom decides how many where it can. Otherwise the highest clue must be the last step, as
// it is in Hidato.
#include "import/map_marks.hpp"

#include <algorithm>
#include <array>

#include "base/base.hpp"

namespace ktour {
namespace {

// A blank stands for an empty cell, and '1' for -1. '#' is always a hole.
constexpr std::string_view kMarksInOrder = "0?_. -x1";
constexpr std::size_t kEmptyRank = kMarksInOrder.find(' '), kDashRank = kMarksInOrder.find('-');

struct MarkTally {
  std::array<int, kMarksInOrder.size()> cells{};
  int clues = 0, highest = 0;
};

MarkTally tally_of(const std::vector<MapRow>& rows) {
  MarkTally tally;
  for (const MapRow& row : rows) {
    for (const MapCell& cell : row.cells) {
      tally.highest = std::max(tally.highest, cell.value);
      if (cell.value != MapCell::kHole)
        ++(cell.value > 0 ? tally.clues : tally.cells.at(kMarksInOrder.find(cell.mark)));
    }
  }
  return tally;
}

// The rank of the last mark that is a square; nothing if the map does not show it.
std::optional<std::size_t> last_square_mark(const MarkTally& tally) {
  std::optional<std::size_t> by_highest_clue;
  std::size_t kinds = 0, written_kinds = 0;
  int squares = tally.clues;
  for (std::size_t rank = 0; rank < kMarksInOrder.size(); ++rank) {
    if (tally.cells[rank] == 0) continue;
    ++kinds;
    written_kinds += rank < kEmptyRank ? 1 : 0;
    squares += tally.cells[rank];
    // With only a square or two beside the clues, that could be chance.
    if (squares == tally.highest && squares > tally.clues + 2) by_highest_clue = rank;
  }
  if (written_kinds == 1) return std::min(by_highest_clue.value_or(kEmptyRank), kEmptyRank);
  if (kinds == 0 || (kinds == 1 && tally.cells[kEmptyRank] > 0)) return kEmptyRank;
  if (by_highest_clue) return by_highest_clue;
  // Clues with steps missing between them need some squares.
  const bool only_dashes_serve = written_kinds == 0 && tally.cells[kEmptyRank] == 0 && tally.cells[kDashRank] > 0;
  return only_dashes_serve && tally.highest > tally.clues ? std::optional(kDashRank) : std::nullopt;
}

// Names the first cell whose mark is not surely a square.
[[noreturn]] void refuse_open_mark(const std::vector<MapRow>& rows, const MarkTally& tally) {
  const auto* const used = std::ranges::find_if(tally.cells, [](int cells) { return cells > 0; });
  const std::size_t first = used - tally.cells.begin();
  for (const MapRow& row : rows) {
    for (const MapCell& cell : row.cells) {
      const bool is_sure = cell.mark == ' ' || (first < kEmptyRank && cell.mark == kMarksInOrder[first]);
      if (cell.value > 0 || cell.value == MapCell::kHole || is_sure) continue;
      const std::string mark = cell.mark == '1' ? "-1" : std::string(1, cell.mark);
      throw InputError(fmt::format(
          "line {}, column {}: '{}' may be a hole or a square. Name the marks that are holes, as in ‹holes {}›; all "
          "others are then squares",
          row.line, cell.column, mark, mark));
    }
  }
  throw InputError("its marks may be holes or squares; name the ‹holes›");
}

}  // namespace

void settle_marks(std::vector<MapRow>& rows, bool holes_are_named) {
  std::size_t last_square = 0;
  if (!holes_are_named) {
    const MarkTally tally = tally_of(rows);
    const auto found = last_square_mark(tally);
    if (!found) refuse_open_mark(rows, tally);
    last_square = found.value_or(0);
  }
  for (MapRow& row : rows) {
    for (MapCell& cell : row.cells) {
      if (cell.value > 0) continue;
      if (holes_are_named ? cell.is_named_hole : kMarksInOrder.find(cell.mark) > last_square) {
        cell.value = MapCell::kHole;
      } else if (cell.value != MapCell::kEmpty) {
        cell.value = MapCell::kSquare;
      }
    }
  }
}

}  // namespace ktour
