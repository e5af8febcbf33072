// The pruning rules on the orbits of a symmetry, where a symmetric tour is a path that meets each orbit once.
#pragma once

#include <vector>

#include "board/symmetric_tours.hpp"
#include "graph/quotient.hpp"
#include "search/bitboard.hpp"

namespace ktour::search {

// Room for the orbits of the largest board: half of its squares, and those on an axis.
inline constexpr int kOrbitWords = 9;
using OrbitSet = ManyWords<kOrbitWords>;

class OrbitRules : public Quotient {
 public:
  // The graph's forced edges must have the problem's symmetry too.
  OrbitRules(const Problem& problem, const Graph& graph, const Group& group);

  // Keeps those `exits` from which a path can run through all of `fresh` and stop in `ends`: the rules of rules.hpp.
  void prune(const OrbitSet& fresh, OrbitSet& exits, const OrbitSet& ends) const;
  int neighbours_in(int orbit, const OrbitSet& set) const;

  SymmetricKinds kinds;
  Permutation image, preimage;  // of each square
  OrbitSet all, turns;
  OrbitSet fixed_turns;  // the turns on a square, not at a move

 private:
  // A cycle's turns count as neighbours: a mirrored cycle is then a cycle through the orbits, like a shifted one.
  std::vector<OrbitSet> neighbours_;
};

}  // namespace ktour::search
