#include "construct/completion.hpp"

#include <algorithm>

#include "construct/repair.hpp"
#include "construct/strips.hpp"
#include "construct/tiles.hpp"

namespace ktour::construct {
namespace {

// A sweep has to build its tables first, which does not pay on a shorter strip.
constexpr int kFewestSquaresToSweep = 500;
constexpr search::Effort kEffortToSweep = 5'000'000;

// Sweeps a long strip. Any other edge set is only filled nearly to a tour, and is left to be repaired.
std::optional<Solution> sweep_or_fill(EdgeSet& edges, std::span<const Square> path, std::uint64_t seed,
                                      WorkMeter& meter) {
  const Board& board = edges.board();
  if (is_strip(board) && board.squares() >= kFewestSquaresToSweep && pins_are_edges(edges.problem()) &&
      meter.left() >= kEffortToSweep) {
    meter.spend(kEffortToSweep);
    return sweep_strip(edges, meter.control());
  }
  if (path.empty() && std::min(board.rows(), board.cols()) >= kNarrowestTile) lay_tiles(edges, seed, meter);
  edges.offer_path(path);
  return std::nullopt;
}

}  // namespace

Solution complete_tour(EdgeSet& edges, std::span<const Square> path, std::uint64_t seed, WorkMeter& meter,
                       const Prover& rival) {
  std::optional<Solution> swept = sweep_or_fill(edges, path, seed, meter);
  return swept ? std::move(*swept) : repair(edges, seed, meter, rival);
}

Tour complete_briefly(const Problem& problem, std::uint64_t seed, WorkMeter& meter) {
  EdgeSet edges(problem);
  std::optional<Solution> swept = sweep_or_fill(edges, {}, seed, meter);
  return swept ? std::move(swept->tour) : repair_briefly(edges, seed, meter).value_or(Tour());
}

}  // namespace ktour::construct
