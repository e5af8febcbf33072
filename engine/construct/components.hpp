// The connected components of a full edge set, joined wherever one 2-opt move joins two. The knight's graph has so many
// cycles of length four that few components are left.
#pragma once

#include <vector>

#include "construct/disjoint_sets.hpp"
#include "construct/edge_set.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

class Components {
 public:
  // `labels` is scratch space with an entry for each cell; nothing else may write there while this is in use.
  Components(EdgeSet& edges, std::vector<Square>& labels, WorkMeter& meter);

  int count() const { return count_; }

  // For each component but the largest, up to `each` of the loose moves that lead out of it, drawn at random.
  std::vector<std::vector<KnightEdge>> sample_exits(std::size_t each, Random& random);

  // All such moves of the component that has the fewest.
  std::vector<KnightEdge> fewest_exits();

 private:
  int label_component(Square from);  // returns its size
  bool try_join(KnightEdge bridge);

  template <class Visit>
  void for_each_bridge(Visit visit);

  EdgeSet& edges_;
  std::vector<Square>& labels_;
  WorkMeter& meter_;
  DisjointSets joined_;  // by label
  int count_ = 0;
};

}  // namespace ktour::construct
