// Small groups of permutations of a graph's ids.
#pragma once

#include <set>
#include <vector>

#include "graph/graph.hpp"

namespace ktour::frontier {

// All the elements. The identity is the least permutation, so it comes first.
using Group = std::set<Permutation>;

// `first`, and then `second`.
Permutation compose(const Permutation& first, const Permutation& second);
Permutation conjugate(const Permutation& element, const Permutation& by);
Group conjugate(const Group& group, const Permutation& by);

// There must be at least one generator.
Group generated_by(const std::vector<Permutation>& generators);

// The least image of each id.
std::vector<Vertex> orbits_of(const Group& group);

}  // namespace ktour::frontier
