#include "construct/pieces.hpp"

#include <algorithm>
#include <climits>
#include <unordered_map>

namespace ktour::construct {
namespace {

constexpr int kNoLabel = -1;

}  // namespace

// Calls visit(move, piece, other piece) for each loose move between two pieces.
template <class Visit>
void Pieces::for_each_bridge(Visit visit) {
  for (Square square = 0, cells = links_.board().cells(); square < cells && count_ > 1; ++square) {
    control_.throw_if_stopped();
    for (const Direction direction : links_.loose(square) & kDownwards) {
      const Square other = links_.after(square, direction);
      if (labels_[square] == labels_[other]) continue;
      const int here = piece_of(square), there = piece_of(other);
      if (here != there) visit(Link{square, direction}, here, there);
    }
  }
}

Pieces::Pieces(Links& links, std::vector<Square>& labels, const Control& control)
    : links_(links), labels_(labels), control_(control) {
  const Board& board = links.board();
  std::ranges::fill(labels_, kNoLabel);
  if (const auto end = links.find_end()) label_piece(*end);
  for (Square square = 0, cells = board.cells(); square < cells; ++square) {
    if (labels_[square] == kNoLabel && !board.is_hole(square)) label_piece(square);
  }
  for_each_bridge([&](Link bridge, int one, int other) {
    if (!try_join(bridge)) return;
    if (sizes_[one] < sizes_[other]) std::swap(one, other);
    parents_[other] = one;
    sizes_[one] += sizes_[other];
    --count_;
  });
}

void Pieces::label_piece(Square from) {
  control_.throw_if_stopped();
  const int label = count_++;
  int size = 0;
  links_.follow(from, [&](Square square) {
    labels_[square] = label;
    ++size;
  });
  parents_.push_back(label);
  sizes_.push_back(size);
}

bool Pieces::try_join(Link bridge) {
  if (links_.try_switch(bridge)) return true;
  // A free end of the path can also run on into a cycle, and once round it.
  const Square one = bridge.from, other = links_.target(bridge);
  if (!links_.has_room(one) && !links_.has_room(other)) return false;
  const Square on_cycle = links_.has_room(one) ? other : one;
  if (links_.removable(on_cycle).empty()) return false;
  links_.toggle({on_cycle, links_.removable(on_cycle).first()});
  links_.toggle(bridge);
  return true;
}

int Pieces::piece_of(Square square) {
  int label = labels_[square];
  while (parents_[label] != label) label = parents_[label] = parents_[parents_[label]];
  return label;
}

std::vector<std::vector<Link>> Pieces::sample_exits(std::size_t each, Random& random) {
  const int largest = static_cast<int>(std::ranges::max_element(sizes_) - sizes_.begin());
  std::vector<std::vector<Link>> samples;
  std::vector<std::size_t> met;
  std::unordered_map<int, std::size_t> places;
  for_each_bridge([&](Link bridge, int one, int other) {
    for (const int piece : {one, other}) {
      if (piece == largest) continue;
      const std::size_t place = places.try_emplace(piece, places.size()).first->second;
      samples.resize(places.size());
      met.resize(places.size());
      std::vector<Link>& sample = samples[place];
      const std::size_t slot = random.below(++met[place]);
      if (sample.size() < each) sample.push_back(slot < sample.size() ? sample[slot] : bridge);
      if (slot < each) sample[slot] = bridge;
    }
  });
  return samples;
}

std::vector<Link> Pieces::fewest_exits() {
  std::vector<int> counts(parents_.size());
  for (int label = 0; label < std::ssize(counts); ++label) counts[label] = parents_[label] == label ? 0 : INT_MAX;
  for_each_bridge([&](Link, int one, int other) {
    ++counts[one];
    ++counts[other];
  });
  const auto piece = std::ranges::min_element(counts) - counts.begin();
  std::vector<Link> exits;
  for_each_bridge([&](Link bridge, int one, int other) {
    if (one == piece || other == piece) exits.push_back(bridge);
  });
  return exits;
}

}  // namespace ktour::construct
