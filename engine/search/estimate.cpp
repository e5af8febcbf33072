// Sequential importance sampling: a random walk over the viable moves that ends in a tour counts as one over its
// probability, and any other as nothing. The mean is the number of tours.
#include "search/estimate.hpp"

#include <chrono>
#include <cmath>

#include "search/classes.hpp"
#include "search/position.hpp"

namespace ktour {
namespace {

long double probe(search::Position& position, Random& random) {
  const search::Terrain& terrain = position.terrain();
  position.assign({&terrain.starts[random.below(terrain.starts.size())], 1});
  auto weight = static_cast<long double>(terrain.starts.size());
  while (position.remaining() > 0) {
    const search::MoveSet moves = position.viable_moves();
    if (moves == 0) return 0;
    // Squares with few exits are likelier, as they are in tours.
    std::array<std::uint64_t, 8> odds{};
    std::uint64_t total = 0;
    for (int move = 0; move < 8; ++move) {
      if ((moves >> move & 1) == 0) continue;
      total += odds[move] = 840 / std::max(1, position.degree(terrain.after(position.path().back(), move)));
    }
    int move = 0;
    for (std::uint64_t pick = random.below(total); pick >= odds[move]; ++move) pick -= odds[move];
    weight *= static_cast<long double>(total) / static_cast<long double>(odds[move]);
    position.push_move(move);
  }
  return is_kept(terrain, position.path()) ? weight : 0;
}

}  // namespace

Estimate estimate_count(const Problem& problem, std::uint64_t seed, double seconds, const Control& control) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  const search::Terrain terrain(problem);
  Estimate estimate;
  if (terrain.starts.empty()) return estimate;
  search::Position position(terrain);
  Random random(seed);
  long double sum = 0, squares = 0;
  while (estimate.probes < 2 || std::chrono::steady_clock::now() < deadline) {
    control.throw_if_stopped();
    const long double weight = probe(position, random);
    ++estimate.probes;
    estimate.successes += weight > 0 ? 1 : 0;
    sum += weight;
    squares += weight * weight;
  }
  const auto probes = static_cast<long double>(estimate.probes);
  estimate.tours = sum / probes;
  estimate.std_error = std::sqrt(std::max(0.0L, squares / probes - estimate.tours * estimate.tours) / (probes - 1));
  return estimate;
}

}  // namespace ktour
