// A board's symmetries as permutations, and the small groups that they form.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "graph/graph.hpp"

namespace ktour {

// All the elements of a group. The identity is the least permutation, so it comes first.
using Group = std::set<Permutation>;

// The image of every cell, holes included. One more id, for a vertex that is added to the board's, maps to itself.
Permutation permutation_of(const Board& board, Symmetry symmetry);

inline Edge image_under(Edge edge, const Permutation& by) { return edge_between(by[edge.first], by[edge.second]); }

// There must be at least one generator.
Group generated_by(const std::vector<Permutation>& generators);

// The same motion as `element`, on the board as `by` has moved it. A quarter turn makes one mirror into the other.
Permutation conjugate(const Permutation& element, const Permutation& by);
Group conjugate(const Group& group, const Permutation& by);

// Of an element or a subgroup.
template <class Part>
std::set<Part> conjugates_of(const Part& part, const Group& within) {
  std::set<Part> conjugates;
  for (const Permutation& by : within) conjugates.insert(conjugate(part, by));
  return conjugates;
}

// symmetries_of(problem), which is the group of `classes`. Its permutations leave the holes in place, so that two
// symmetries that move the squares alike are equal.
struct SymmetryGroup {
  explicit SymmetryGroup(const Problem& problem);

  // Those that map each tour of the problem to another. The rest give tours with another mirror than it asks for.
  std::span<const Permutation> tour_images() const { return std::span(images).first(keeping_tours); }

  std::vector<Symmetry> symmetries;  // the identity, then the others that keep the tours, then the rest
  std::vector<Permutation> images;   // of each of those
  std::size_t keeping_tours = 0;
  Group required;  // what every tour must have: the powers of the problem's symmetry, if that keeps the board
};

}  // namespace ktour
