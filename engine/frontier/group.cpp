#include "frontier/group.hpp"

#include <algorithm>

namespace ktour::frontier {

Permutation compose(const Permutation& first, const Permutation& second) {
  Permutation both = first;
  for (Vertex& image : both) image = second[image];
  return both;
}

Permutation conjugate(const Permutation& element, const Permutation& by) {
  Permutation moved(element.size());
  for (std::size_t id = 0; id < element.size(); ++id) moved[by[id]] = by[element[id]];
  return moved;
}

Group conjugate(const Group& group, const Permutation& by) {
  Group moved;
  for (const Permutation& element : group) moved.insert(conjugate(element, by));
  return moved;
}

Group generated_by(const std::vector<Permutation>& generators) {
  Group group;
  for (std::vector<Permutation> found = generators; !found.empty();) {
    const Permutation element = std::move(found.back());
    found.pop_back();
    if (!group.insert(element).second) continue;
    for (const Permutation& generator : generators) found.push_back(compose(element, generator));
  }
  return group;
}

std::vector<Vertex> orbits_of(const Group& group) {
  std::vector<Vertex> least = *group.begin();
  for (const Permutation& element : group) {
    for (std::size_t id = 0; id < least.size(); ++id) least[id] = std::min(least[id], element[id]);
  }
  return least;
}

}  // namespace ktour::frontier
