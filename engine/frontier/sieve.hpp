// Which buckets of a table belong to a node of the tree (tree.hpp), and how often each counts.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "frontier/schedule.hpp"

namespace ktour::frontier {

// A vertex at the cut and its mirror image, and then the images of those two under the fold (plan/fold.hpp).
using FoldOrbit = std::array<int, 4>;

// From an orbit's degrees: negative if a tour stands for its image under the fold, positive if the image stands for the
// tour, and 0 if this orbit cannot tell. The fold changes the sign, and the mirror keeps it.
inline int fold_order(const FoldOrbit& degrees) {
  const auto unmirrored = [](int one, int image) { return std::min(3 * one + image, 3 * (2 - image) + 2 - one); };
  return unmirrored(degrees[0], degrees[1]) - unmirrored(degrees[2], degrees[3]);
}

// Two vertices that a mirror swaps along with the sides of the cut.
using MirrorPair = std::array<int, 2>;

// The same for the mirror, from the near degrees of a pair. The far degrees give the opposite sign.
inline int mirror_order(const MirrorPair& degrees) { return degrees[0] + degrees[1] - 2; }

struct Sieve {
  std::array<Slots, 3> barred{};  // for each degree, the slots that may not have it
  // The slots of the orbits and pairs whose degrees are final.
  std::span<const FoldOrbit> orbits;
  std::span<const MirrorPair> pairs;
  bool is_far = false;

  // Bars each degree from which so many more edges cannot reach the goal.
  void aim_at(int slot, int goal, int undecided) {
    for (int degree = 0; degree <= 2; ++degree) {
      if (degree > goal || degree + undecided < goal) barred[degree] |= Slots{1} << slot;
    }
  }

  bool bars(Pattern pattern) const {
    const auto [ones, twos] = pattern;
    return ((~(ones | twos) & barred[0]) | (ones & barred[1]) | (twos & barred[2])) != 0;
  }

  // 0 if the pattern is left out, and else for how many images it stands.
  unsigned weight(Pattern pattern) const {
    if (bars(pattern)) return 0;
    return weight_by(pairs, pattern, [&](const MirrorPair& pair) { return mirror_order(pair) * (is_far ? -1 : 1); }) *
           weight_by(orbits, pattern, fold_order);
  }

 private:
  // The first set of vertices that can tell a tour from its image decides.
  template <class Vertices, class OrderOf>
  static unsigned weight_by(std::span<const Vertices> sets, Pattern pattern, const OrderOf& order_of) {
    for (Vertices set : sets) {
      for (int& slot : set) slot = pattern.degree(slot);
      if (const int order = order_of(set); order != 0) return order < 0 ? 2 : 0;
    }
    return 1;
  }
};

}  // namespace ktour::frontier
