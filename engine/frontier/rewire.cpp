#include "frontier/rewire.hpp"

#include <optional>

namespace ktour::frontier {
namespace {

// What a rewiring does to the states in which the top end has a given partner.
struct BelowTheTop {
  int new_partner;
  Rewiring others;
};

// Nothing if the partner is linked, since the top end's new partner then differs from state to state.
std::optional<BelowTheTop> below_the_top(Rewiring rewiring, int partner) {
  using enum RewiringKind;
  const int a = rewiring.a, b = rewiring.b;
  const auto of_others = [&](RewiringKind kind, int new_a, int new_b) {
    return Rewiring{kind, static_cast<std::uint8_t>(rewiring.ends - 2), static_cast<std::uint8_t>(new_a),
                    static_cast<std::uint8_t>(new_b)};
  };
  if (rewiring.kind == link && (partner == a || partner == b)) return std::nullopt;
  const int moved = rewiring.renumbered(partner);
  if (rewiring.kind == open) return {{moved, of_others(open, without(a, moved), without(b, moved))}};
  if (rewiring.kind == link) return {{moved, of_others(link, without(a, partner), without(b, partner))}};
  if (partner == a) return {{moved, of_others(keep, 0, 0)}};
  const int before = without(a, partner), after = without(b, moved);
  return {{moved, of_others(before == after ? keep : extend, before, after)}};
}

}  // namespace

void Rewirer::divide(const Bucket& bucket, const RankBlock& block) {
  if (!is_worth_dividing(block)) return blocks_.push_back(block);
  const Rank each = pairings_of(block.rewiring.ends - 2), each_after = pairings_of(block.rewiring.ends_after() - 2);
  const Rank* const ranks = bucket.ranks();
  RankBlock part{block.first, block.first};
  for (int partner = 0; part.last < block.last; ++partner) {
    const Rank from = block.from + partner * each;
    part.first = part.last;
    part.last =
        bucket.is_dense ? from + each : std::lower_bound(ranks + part.first, ranks + block.last, from + each) - ranks;
    if (part.first == part.last) continue;
    if (const auto below = below_the_top(block.rewiring, partner)) {
      divide(bucket, {part.first, part.last, below->others, from, block.to + below->new_partner * each_after});
    } else {
      blocks_.push_back({part.first, part.last, block.rewiring, block.from, block.to});
    }
  }
}

}  // namespace ktour::frontier
