// Local search by threshold accepting (Dueck and Scheuer, 1990): each change is kept if it costs at most a few per cent
// more, and that threshold falls to nothing.
#pragma once

#include <cmath>
#include <utility>

#include "base/base.hpp"

namespace ktour::frontier {

// The cheapest state that was met. change(state, random) makes a small change. price_of(state, most) may return
// infinity for any price over `most`.
template <class State, class Change, class PriceOf>
State improved(State state, double rounds, const Change& change, const PriceOf& price_of) {
  constexpr double kFirstThreshold = 0.03;
  double price = price_of(state, INFINITY), least = price;
  State best = state;
  Random random(static_cast<std::uint64_t>(rounds));
  for (int round = 1; round < rounds; ++round) {
    State other = state;
    change(other, random);
    const double most = price * (1 + kFirstThreshold * (1 - round / rounds)), tried = price_of(other, most);
    if (!(tried <= most)) continue;
    state = std::move(other);
    price = tried;
    if (price < least) std::tie(best, least) = std::tie(state, price);
  }
  return best;
}

}  // namespace ktour::frontier
