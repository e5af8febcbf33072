#include "search/orbit_rules.hpp"

#include "search/reach.hpp"
#include "search/rules.hpp"

namespace ktour::search {
namespace {

template <int kWords>
void prune_orbits(const SparseTable<OrbitSet>& table, const OrbitSet& fresh, OrbitSet& exits, const OrbitSet& ends) {
  const ManyWords<kWords> viable =
      viable_exits(table, first_words<kWords>(fresh), first_words<kWords>(exits), first_words<kWords>(ends));
  std::ranges::copy(viable.words, exits.words.begin());
}

}  // namespace

OrbitRules::OrbitRules(const Problem& problem, const Graph& graph, const Group& group)
    : Quotient(graph, group),
      kinds(problem.board, problem.closed, problem.symmetry.value()),
      image(permutation_of(problem.board, problem.symmetry.value())),
      preimage(image.size()),
      neighbours_(orbits) {
  for (const Square square : graph.vertices()) {
    preimage[image[square]] = square;
    insert(all, orbit_of[square]);
  }
  for (const EdgeOrbit& edge : edges) {
    const auto [a, b] = edge.least;
    if (orbit_of[a] == orbit_of[b] || !graph.is_usable(a, b)) continue;
    insert(neighbours_[orbit_of[a]], orbit_of[b]);
    insert(neighbours_[orbit_of[b]], orbit_of[a]);
  }
  for (const Square turn : kinds.turns) {
    insert(turns, orbit_of[turn]);
    if (image[turn] == turn) insert(fixed_turns, orbit_of[turn]);
    for (const Square other : kinds.turns) {
      if (problem.closed && other != turn) insert(neighbours_[orbit_of[turn]], orbit_of[other]);
    }
  }
}

void OrbitRules::prune(const OrbitSet& fresh, OrbitSet& exits, const OrbitSet& ends) const {
  if (orbits <= kWordBits) return prune_orbits<1>({neighbours_.data()}, fresh, exits, ends);
  if (orbits <= 3 * kWordBits) return prune_orbits<3>({neighbours_.data()}, fresh, exits, ends);
  prune_orbits<kOrbitWords>({neighbours_.data()}, fresh, exits, ends);
}

int OrbitRules::neighbours_in(int orbit, const OrbitSet& set) const {
  int count = 0;
  for (int word = 0; word * kWordBits < orbits; ++word)
    count += std::popcount(neighbours_[orbit].words[word] & set.words[word]);
  return count;
}

}  // namespace ktour::search
