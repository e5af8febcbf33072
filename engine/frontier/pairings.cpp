#include "frontier/pairings.hpp"

namespace ktour::frontier {
namespace {

// A pairing taken apart: the top end's partner, and the pairing of the others.
struct TopPair {
  int partner;
  Rank others;
};

TopPair top_pair(int ends, Rank rank) {
  assert(rank < pairings_of(ends));
  const Rank each = pairings_of(ends - 2);
  return {static_cast<int>(rank / each), rank % each};
}

Rank rank_of(int ends, int partner, Rank others) { return partner * pairings_of(ends - 2) + others; }

}  // namespace

// The raised end's pair becomes the top pair, and the old top pair comes second.
Rank Pairings::compute_raise(int ends, int end, Rank rank) const {
  if (end == ends - 1) return rank;
  const TopPair old_top = top_pair(ends, rank);
  if (old_top.partner == end) return rank_of(ends, ends - 2, old_top.others);
  const TopPair raised = top_pair(ends - 2, raise(ends - 2, without(end, old_top.partner), old_top.others));
  const int old_partner = without(old_top.partner, end);
  const int partner = with(raised.partner, old_partner);
  return rank_of(ends, partner, rank_of(ends - 2, without(old_partner, partner), raised.others));
}

Rank Pairings::compute_lower(int ends, int end, Rank rank) const {
  if (end == ends - 1) return rank;
  const TopPair lowered = top_pair(ends, rank);
  if (lowered.partner == ends - 2) return rank_of(ends, end, lowered.others);
  const TopPair second = top_pair(ends - 2, lowered.others);
  const int second_partner = with(second.partner, lowered.partner);
  const int partner = with(second_partner, end);
  const Rank others = rank_of(ends - 2, without(lowered.partner, second_partner), second.others);
  return rank_of(ends, partner, lower(ends - 2, without(end, partner), others));
}

// The path that stopped at `end` now runs on to the top end's partner.
Rank Pairings::compute_link(int ends, int end, Rank rank) const {
  if (ends == 2) return 0;
  const TopPair top = top_pair(ends, rank);
  if (top.partner == end) return pairings_of(ends - 2);
  return lower(ends - 2, without(top.partner, end), raise(ends - 2, without(end, top.partner), top.others));
}

Rank Pairings::rewire(Rewiring rewiring, Rank rank) const {
  const auto [kind, ends, a, b] = rewiring;
  switch (kind) {
    case RewiringKind::open:
      return lower(ends + 2, b, rank_of(ends + 2, a, rank));
    case RewiringKind::extend:
      return lower(ends, b, raise(ends, a, rank));
    case RewiringKind::link:
      return link(ends, a, raise(ends, b, rank));
    case RewiringKind::keep:
      break;
  }
  return rank;
}

void Pairings::tabulate_two_more() {
  const int ends = tabulated_ + 2;
  const std::size_t size = pairings_of(ends);
  std::pmr::vector<Rank>& rows = tables_[ends / 2];
  rows.resize(table_bytes(ends) / sizeof(Rank));
  for (int end = 0; end < ends; ++end) {
    for (Rank rank = 0; rank < size; ++rank) {
      const Rank raised = compute_raise(ends, end, rank);
      rows[end * size + rank] = raised;
      rows[(ends + end) * size + raised] = rank;
      if (end < ends - 1) rows[(2 * ends + end) * size + rank] = compute_link(ends, end, rank);
    }
  }
  tabulated_ = ends;
}

void Pairings::compose_two_more() {
  const auto ends = static_cast<std::uint8_t>(composed_ + 2);
  std::pmr::vector<ShortRank>& rows = composed_tables_[ends / 2];
  rows.resize(composed_bytes(ends) / sizeof(ShortRank));
  ShortRank* row = rows.data();
  for (const RewiringKind kind : {RewiringKind::extend, RewiringKind::link}) {
    for (std::uint8_t a = 0; a < ends; ++a) {
      for (std::uint8_t b = 0; b < ends; ++b, row += pairings_of(ends)) {
        if (kind == RewiringKind::link && a >= b) continue;
        for (Rank rank = 0; rank < pairings_of(ends); ++rank) {
          row[rank] = static_cast<ShortRank>(rewire({kind, ends, a, b}, rank));
        }
      }
    }
  }
  composed_ = ends;
}

}  // namespace ktour::frontier
