#include "frontier/stepper.hpp"

#include "frontier/order.hpp"

namespace ktour {

using namespace frontier;

FrontierRules::FrontierRules(const Problem& problem)
    : graph_(problem),
      stars_(graph_.plain_count() ? std::vector<Star>() : plain_order(graph_).stars),
      width_(width_of(graph_, stars_)),
      sweep_(graph_, stars_) {}

void FrontierRules::successors(int step, FrontierState state, std::vector<Successor>& out) const {
  out.clear();
  sweep_.steps[step].for_each_choice(state.pattern, [&](const Choice& choice, Pattern pattern, Rewiring rewiring) {
    if (pattern.ends() > kMostEnds) throw_too_wide();
    const Rank pairing = pairings_.rewire(rewiring, state.pairing);
    if (pairing != pairings_of(pattern.ends())) out.push_back({{pattern, pairing}, choice.tips});
  });
}

Tour FrontierRules::tour(std::span<const std::uint32_t> choices, int which) const {
  std::vector<Edge> cycle;
  for (std::size_t step = 0; step < choices.size(); ++step) {
    for (std::uint32_t tips = choices[step]; tips != 0; tips &= tips - 1) {
      cycle.emplace_back(stars_[step].centre, stars_[step].tips[std::countr_zero(tips)]);
    }
  }
  return graph_.tour_of(cycle, which);
}

}  // namespace ktour
