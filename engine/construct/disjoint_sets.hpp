// A union-find forest over numbered sets: which of them have been merged, and how large the unions are.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace ktour::construct {

class DisjointSets {
 public:
  explicit DisjointSets(std::vector<int> sizes = {}) : sizes_(std::move(sizes)), parents_(sizes_.size()) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  // How many sets there were before any merge.
  int labels() const { return static_cast<int>(sizes_.size()); }
  // The root of the largest union.
  int largest() const { return static_cast<int>(std::ranges::max_element(sizes_) - sizes_.begin()); }

  // The label that stands for the union with this set in it.
  int root_of(int label) {
    while (parents_[label] != label) label = parents_[label] = parents_[parents_[label]];
    return label;
  }

  // Both must be roots, and differ.
  void merge(int one, int other) {
    if (sizes_[one] < sizes_[other]) std::swap(one, other);
    parents_[other] = one;
    sizes_[one] += sizes_[other];
  }

 private:
  std::vector<int> sizes_, parents_;
};

}  // namespace ktour::construct
