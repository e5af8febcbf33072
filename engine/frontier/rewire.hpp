// Pairings::rewire for all the ranks of a bucket, with the choice of look-up tables taken out of the loop.
#pragma once

#include <cstddef>

#include "frontier/pairings.hpp"

namespace ktour::frontier {

// Calls visit(i, the new rank of ranks[i]).
template <class Visit>
void rewire_all(const Pairings& pairings, Rewiring rewiring, const Rank* ranks, std::size_t size, const Visit& visit) {
  using enum RewiringKind;
  const auto [kind, ends, a, b] = rewiring;
  if (kind == keep) {
    for (std::size_t i = 0; i < size; ++i) visit(i, ranks[i]);
  } else if (ends + (kind == open ? 2 : 0) > pairings.tabulated()) {
    for (std::size_t i = 0; i < size; ++i) visit(i, pairings.rewire(rewiring, ranks[i]));
  } else if (kind == open) {
    const Rank* const table = pairings.lower_table(ends + 2, b) + a * pairings_of(ends);
    for (std::size_t i = 0; i < size; ++i) visit(i, table[ranks[i]]);
  } else {
    const Rank* const first = pairings.raise_table(ends, kind == link ? b : a);
    const Rank* const second = kind == link ? pairings.link_table(ends, a) : pairings.lower_table(ends, b);
    for (std::size_t i = 0; i < size; ++i) visit(i, second[first[ranks[i]]]);
  }
}

}  // namespace ktour::frontier
