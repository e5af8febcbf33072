#include "construct/components.hpp"

#include <algorithm>
#include <climits>
#include <unordered_map>

namespace ktour::construct {
namespace {

constexpr int kNoLabel = -1;

}  // namespace

// Calls visit(move, component, other component) for each loose move between two components.
template <class Visit>
void Components::for_each_bridge(Visit visit) {
  for (Square square = 0, cells = edges_.board().cells(); square < cells && count_ > 1; ++square) {
    meter_.spend(2);
    for (const Direction direction : edges_.loose(square) & kDownwards) {
      const Square other = edges_.after(square, direction);
      if (labels_[square] == labels_[other]) continue;
      const int here = joined_.root_of(labels_[square]), there = joined_.root_of(labels_[other]);
      if (here != there) visit(KnightEdge{square, direction}, here, there);
    }
  }
}

Components::Components(EdgeSet& edges, std::vector<Square>& labels, WorkMeter& meter)
    : edges_(edges), labels_(labels), meter_(meter) {
  const Board& board = edges.board();
  std::ranges::fill(labels_, kNoLabel);
  std::vector<int> sizes;
  if (const auto end = edges.find_end()) sizes.push_back(label_component(*end));
  for (Square square = 0, cells = board.cells(); square < cells; ++square) {
    if (labels_[square] == kNoLabel && !board.is_hole(square)) sizes.push_back(label_component(square));
  }
  joined_ = DisjointSets(std::move(sizes));
  for_each_bridge([&](KnightEdge bridge, int one, int other) {
    if (!try_join(bridge)) return;
    joined_.merge(one, other);
    --count_;
  });
}

int Components::label_component(Square from) {
  meter_.spend(20);
  const int label = count_++;
  int size = 0;
  edges_.follow(from, [&](Square square) {
    labels_[square] = label;
    ++size;
  });
  return size;
}

bool Components::try_join(KnightEdge bridge) {
  if (edges_.try_two_opt(bridge)) return true;
  // A free end of the path can also run on into a cycle, and once round it.
  const Square one = bridge.from, other = edges_.target(bridge);
  if (!edges_.has_room(one) && !edges_.has_room(other)) return false;
  const Square on_cycle = edges_.has_room(one) ? other : one;
  if (edges_.removable(on_cycle).empty()) return false;
  edges_.toggle({on_cycle, edges_.removable(on_cycle).first()});
  edges_.toggle(bridge);
  return true;
}

std::vector<std::vector<KnightEdge>> Components::sample_exits(std::size_t each, Random& random) {
  const int largest = joined_.largest();
  std::vector<std::vector<KnightEdge>> samples;
  std::vector<std::size_t> met;
  std::unordered_map<int, std::size_t> places;
  for_each_bridge([&](KnightEdge bridge, int one, int other) {
    for (const int component : {one, other}) {
      if (component == largest) continue;
      const std::size_t place = places.try_emplace(component, places.size()).first->second;
      samples.resize(places.size());
      met.resize(places.size());
      std::vector<KnightEdge>& sample = samples[place];
      const std::size_t slot = random.below(++met[place]);
      if (sample.size() < each) sample.push_back(slot < sample.size() ? sample[slot] : bridge);
      if (slot < each) sample[slot] = bridge;
    }
  });
  return samples;
}

std::vector<KnightEdge> Components::fewest_exits() {
  std::vector<int> counts(joined_.labels());
  for (int label = 0; label < std::ssize(counts); ++label)
    counts[label] = joined_.root_of(label) == label ? 0 : INT_MAX;
  for_each_bridge([&](KnightEdge, int one, int other) {
    ++counts[one];
    ++counts[other];
  });
  const auto component = std::ranges::min_element(counts) - counts.begin();
  std::vector<KnightEdge> exits;
  for_each_bridge([&](KnightEdge bridge, int one, int other) {
    if (one == component || other == component) exits.push_back(bridge);
  });
  return exits;
}

}  // namespace ktour::construct
