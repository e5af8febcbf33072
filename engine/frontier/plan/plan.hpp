// An order, the cut at which its two sweeps meet, and the vertices by whose degrees a count may be split.
#pragma once

#include <cstddef>
#include <vector>

#include "frontier/plan/order.hpp"
#include "frontier/sieve.hpp"

namespace ktour::frontier {

enum Side : std::uint8_t { kFar, kNear };
inline constexpr std::array kSides{kFar, kNear};

// A vertex at the cut, and the degrees that it may have from the near side.
struct Splitter {
  Vertex vertex = 0;
  int least = 0, most = 2;
};

struct SweepPlan {
  EdgeOrder order;
  std::size_t cut = 0;  // the near sweep decides the stars before this one
  std::vector<Splitter> splitters;
  // The vertices whose degrees tell a tour from its images (fold.hpp), in the order in which they are compared.
  std::vector<FoldOrbit> orbits;
  std::vector<MirrorPair> pairs;
  // The splitters take the highest slots, so that later steps change only lower ends, which is quicker (rewire.hpp).
  // Tables of layout 1 have none on top, and those of layout 2 have the first `folded` below the others.
  bool has_splitters_on_top = true;
  std::size_t folded = 0;

  // Whether the mirror swaps the two sides of the cut.
  bool has_mirrored_cut() const { return order.mirrored > 0 && cut == order.mirrored; }
  Vertex image_of(Vertex vertex) const { return has_mirrored_cut() ? order.mirror[vertex] : vertex; }
  // The index of a vertex among the splitters, or their number if it is none of them.
  std::size_t index_of(Vertex vertex) const;
};

// The vertices at the cut whose degree there is open: first those whose edges the sweeps decide first, and the hub
// last. A vertex and its mirror image stand together.
std::vector<Splitter> splitters_of(const HubGraph& graph, const SweepPlan& plan);

}  // namespace ktour::frontier
