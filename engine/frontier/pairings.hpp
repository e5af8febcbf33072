// How the loose ends of the paths behind a frontier pair up, as one number: the pairing's rank.
//
// Ends are numbered from 0. The top end has ends - 1 possible partners, and the other ends, numbered anew, pair up in
// the same way. So  rank = partner * pairings_of(ends - 2) + the rank of the others.  For (5 2) (4 0) (3 1):
//
//   end 5 has partner 2, which gives 2 * 3;  the ends 0 1 3 4 become 0 1 2 3, paired as (3 0) (2 1)
//   end 3 has partner 0, which gives 0 * 1;  the last pair has no choice;  the rank is 6, of 15
//
// This is a mixed-radix number with the radices ..., 5, 3, 1 (Knuth, The Art of Computer Programming, volume 2, section
// 4.1). Ranks have no gaps, so equal states merge by indexing an array. Every change to a pairing is composed of three
// operations on the top end: raise, lower and link. Each is computed by recursion on two ends fewer, or looked up.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace ktour::frontier {

using Rank = std::uint32_t;
using ShortRank = std::uint16_t;  // for up to 12 ends

inline constexpr int kMostEnds = 20;  // with more, a rank passes 32 bits: see wide_buckets.hpp

// The number of pairings, for each number of pairs.
inline constexpr auto kPairings = [] {
  std::array<Rank, kMostEnds / 2 + 1> products{1};
  for (Rank pairs = 1; pairs < products.size(); ++pairs) products[pairs] = products[pairs - 1] * (2 * pairs - 1);
  return products;
}();

// 1 * 3 * ... * (ends - 1), for an even number of ends. It is also the rank that stands for "no pairing".
constexpr Rank pairings_of(int ends) {
  assert(ends >= 0 && ends <= kMostEnds && ends % 2 == 0);
  return kPairings[ends / 2];
}

// An end's number once another end has been taken out of the row, or put in.
inline int without(int end, int taken) { return end > taken ? end - 1 : end; }
inline int with(int end, int added) { return end >= added ? end + 1 : end; }

enum class RewiringKind : std::uint8_t {
  keep,    // nothing changes
  open,    // a new path, whose ends get the numbers a < b
  extend,  // a path grows: its end a gets the number b
  link,    // ends a < b are linked, and are ends no longer
};

// What one choice of edges does to the pairing.
struct Rewiring {
  RewiringKind kind = RewiringKind::keep;
  std::uint8_t ends = 0;  // their number before
  std::uint8_t a = 0, b = 0;

  int ends_after() const { return ends + (kind == RewiringKind::open ? 2 : kind == RewiringKind::link ? -2 : 0); }
  // The new number of an end that is not linked.
  int renumbered(int end) const {
    if (kind == RewiringKind::open) return with(with(end, a), b);
    if (kind == RewiringKind::extend) return end == a ? b : with(without(end, a), b);
    return kind == RewiringKind::link ? without(without(end, b), a) : end;
  }
};

class Pairings {
 public:
  static constexpr int kMostTabulated = 14, kMostComposed = 12;

  explicit Pairings(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : tables_(kMostTabulated / 2 + 1, memory), composed_tables_(kMostComposed / 2 + 1, memory) {}

  // The pairing with end `end` renumbered as the top one, and the inverse of that.
  Rank raise(int ends, int end, Rank rank) const {
    return ends <= tabulated_ ? raise_table(ends, end)[rank] : compute_raise(ends, end, rank);
  }
  Rank lower(int ends, int end, Rank rank) const {
    return ends <= tabulated_ ? lower_table(ends, end)[rank] : compute_lower(ends, end, rank);
  }
  // The pairing left when the top end is linked to `end`; no pairing if that closes a cycle and other paths remain.
  Rank link(int ends, int end, Rank rank) const {
    return ends <= tabulated_ ? link_table(ends, end)[rank] : compute_link(ends, end, rank);
  }

  Rank rewire(Rewiring rewiring, Rank rank) const;

  // Look-up tables exist for up to tabulated() ends. They only save time.
  int tabulated() const { return tabulated_; }
  void tabulate_two_more();
  static std::size_t table_bytes(int ends) { return sizeof(Rank) * 3 * ends * pairings_of(ends); }

  const Rank* raise_table(int ends, int end) const { return table(ends, end); }
  const Rank* lower_table(int ends, int end) const { return table(ends, ends + end); }
  const Rank* link_table(int ends, int end) const { return table(ends, 2 * ends + end); }

  // With up to composed() ends, a whole rewiring is one look-up. composed() must not pass tabulated().
  int composed() const { return composed_; }
  void compose_two_more();
  static std::size_t composed_bytes(int ends) { return sizeof(ShortRank) * 2 * ends * ends * pairings_of(ends); }

  // The new rank for each old one. Only `extend` and `link` have such a table.
  const ShortRank* composed_table(Rewiring rewiring) const {
    const auto [kind, ends, a, b] = rewiring;
    assert(ends <= composed_);
    const std::size_t row = ((kind == RewiringKind::link ? ends : 0) + a) * ends + b;
    return composed_tables_[ends / 2].data() + row * pairings_of(ends);
  }

 private:
  const Rank* table(int ends, std::size_t row) const {
    assert(ends <= tabulated_ && row < 3U * ends);
    return tables_[ends / 2].data() + row * pairings_of(ends);
  }
  Rank compute_raise(int ends, int end, Rank rank) const;
  Rank compute_lower(int ends, int end, Rank rank) const;
  Rank compute_link(int ends, int end, Rank rank) const;

  int tabulated_ = 0, composed_ = 0;
  std::pmr::vector<std::pmr::vector<Rank>> tables_;
  std::pmr::vector<std::pmr::vector<ShortRank>> composed_tables_;
};

}  // namespace ktour::frontier
