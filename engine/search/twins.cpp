#include "search/twins.hpp"

#include <cstring>

#include "board/features.hpp"
#include "search/tails.hpp"

namespace ktour::search {
namespace {

// The features that a cycle still has when it is read backwards.
constexpr Abilities kTwins{
    "listing twins", abilities::kAnyMoves | Features{Feature::holes, Feature::closed, Feature::require, Feature::forbid,
                                                     Feature::undirected}};

// Writes up to seven bytes before the copy too, and reads as many past the original.
void copy_backwards(const std::uint8_t* from, int bytes, std::uint8_t* to) {
  for (int done = 0; done < bytes; done += sizeof(Word)) {
    Word word = 0;
    std::memcpy(&word, from + done, sizeof word);
    word = __builtin_bswap64(word);
    std::memcpy(to + bytes - done - sizeof word, &word, sizeof word);
  }
}

void drop_prefixes_with_pivot(Plan& plan) {
  std::vector<std::uint16_t> branches;
  for (std::size_t i = 0; i < plan.size; ++i) {
    const auto branch = plan.branch(i);
    if (std::ranges::count(branch, *plan.pivot) == 0) branches.insert(branches.end(), branch.begin(), branch.end());
  }
  plan.size = branches.size() / plan.branch_length;
  plan.branches = std::move(branches);
}

}  // namespace

void use_twins(const SearchContext& context, Plan& plan) {
  const Problem& problem = context.problem;
  // A twin differs from its second square on, so nearly all of it must fit a tail.
  if (!problem.counts_cycles() || !honours(kTwins, problem) || !context.fits_one_word() || plan.size == 0 ||
      plan.prefix_length() > problem.length() / 2) {
    return;
  }
  const Square start = context.starts.front();
  const auto neighbours = context.graph.neighbours(start);
  if (neighbours.size() != 2) return;
  for (std::size_t i = 1; i < context.group.keeping_tours; ++i) {
    const Permutation& image = context.group.images[i];
    if (image[start] != start || image[neighbours[0]] != neighbours[1]) continue;
    std::vector<Square> kept = context.graph.vertices();
    std::erase_if(kept, [&](Square square) { return square == start || image[square] != square; });
    if (kept.empty()) continue;
    plan.symmetries = {Symmetry{}, context.group.symmetries[i]};
    plan.pivot = kept[kept.size() / 2];
    return drop_prefixes_with_pivot(plan);
  }
}

// A twin's tail is the cycle's backwards, and then the cycle's stem backwards. Labels are squares on these boards.
TourBundle twins_of(const TourBatch& cycles, const Board& board, const Plan& plan) {
  constexpr int kStride = TourBatch::kLabels;
  const int stem = static_cast<int>(cycles.stem.size()), length = stem + cycles.tail_length;
  TourBundle twins{{cycles.stem.front()}, {}, nullptr, length - 1, kStride, 0};
  for (Square cell = 0; cell < board.cells(); ++cell) {
    twins.squares.push_back(board.is_hole(cell) ? TourBatch::kUnused : plan.symmetries.back()(board, cell));
  }
  std::array<std::uint8_t, kStride> ending{};
  std::reverse_copy(cycles.stem.begin() + 1, cycles.stem.end(), ending.begin() + cycles.tail_length);

  // The rows are filled from the last, so that each overwrites what the one before has spilt.
  const std::shared_ptr<std::uint8_t[]> rows = allocate_rows((cycles.size + 1) * kStride);
  std::uint8_t* row = rows.get() + (cycles.size + 1) * kStride;
  const int halfway = length / 2;
  for (std::size_t i = 0; i < cycles.size; ++i) {
    const std::uint8_t* const tail = cycles.tail(i);
    if (length % 2 == 0 && (halfway < stem ? cycles.stem[halfway] : tail[halfway - stem]) == plan.pivot) continue;
    row -= kStride;
    std::memcpy(row, ending.data(), kStride);
    copy_backwards(tail, cycles.tail_length, row);
    ++twins.size;
  }
  twins.tails = {rows, row};
  return twins;
}

Tour found_twin(Tour cycle, const Board& board, const Plan& plan) {
  if (2 * (std::ranges::find(cycle, plan.pivot) - cycle.begin()) >= std::ssize(cycle)) return cycle;
  twins_of({cycle}, board, plan).all().copy_tour(0, cycle);
  return cycle;
}

}  // namespace ktour::search
