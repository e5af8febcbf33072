#pragma once

#include <vector>

#include "board/geometry.hpp"

namespace ktour {

// The fewest moves from `from` to each of `ids` squares of a Board or a Graph; -1 where there is no path.
template <class Adjacency>
std::vector<int> breadth_first_distances(const Adjacency& graph, int ids, Square from) {
  std::vector<int> distance(ids, -1);
  std::vector<Square> queue{from};
  distance[from] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Square next : graph.neighbours(queue[i])) {
      if (distance[next] >= 0) continue;
      distance[next] = distance[queue[i]] + 1;
      queue.push_back(next);
    }
  }
  return distance;
}

}  // namespace ktour
