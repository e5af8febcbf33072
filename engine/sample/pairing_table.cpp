// A state is a mate array, packed into one word. The lowest four bits count the tour's ends, and each live receiver has
// four more. They say that it has no edge, or two, or one; and in the last case that its path leads to an end of the
// tour, or to the other receiver that has the same four bits. Places are counted from the oldest live receiver, so
// levels and states compare equal wherever the board repeats itself.
#include "sample/pairing_table.hpp"

#include <algorithm>
#include <array>

#include "sample/decision_diagram.hpp"
#include "sample/mate_level.hpp"

namespace ktour::sampling {
namespace {

constexpr int kBits = 4, kMostLive = 15, kMostPlaces = kMostLive + MateLevel::kMostTouches - MateCells::kOwnCells;
constexpr SweepState kField = (1 << kBits) - 1;

// What a receiver's bits say. From kFirstPair on they name a pair, in order of appearance.
enum MateCode : std::uint8_t { kNoMove, kBothMoves, kLeadsOutside, kFirstPair };

struct PackedLevel {
  MateLevel moves;
  int places_before = 0;
  std::vector<int> kept;  // the places that stay live

  bool operator==(const PackedLevel&) const = default;

  void unpack(SweepState state, MateView mates) const {
    mates.chooser_ends() = static_cast<MateCell>((state & kField) % 3);
    mates.receiver_ends() = static_cast<MateCell>((state & kField) / 3);
    for (int place = 0; place < kMostPlaces; ++place) mates.pair_up(place, place);
    std::array<int, kField + 1> first_of_pair{};
    first_of_pair.fill(kOutside);
    for (int place = 0; place < places_before; ++place) {
      const SweepState field = (state >>= kBits) & kField;
      if (field == kBothMoves) mates.set_mate(place, kInterior);
      if (field >= kLeadsOutside) mates.pair_up(place, first_of_pair[field]);
      if (field >= kFirstPair) first_of_pair[field] = place;
    }
  }

  SweepState pack(MateView mates) const {
    std::array<std::uint8_t, kMostPlaces> field{};
    std::uint8_t next_pair = kFirstPair;
    assert(kept.size() <= kMostLive && mates.chooser_ends() <= 2 && mates.receiver_ends() <= 2);
    SweepState state = mates.chooser_ends() + 3 * mates.receiver_ends();
    int shift = 0;
    for (const int place : kept) {
      const int mate = mates.mate(place);
      if (mate > place) field[place] = field[mate] = next_pair++;
      if (mate < 0) field[place] = mate == kOutside ? kLeadsOutside : kBothMoves;
      state |= SweepState{field[place]} << (shift += kBits);
    }
    return state;
  }
};

// None if too many receivers are live at once.
std::vector<PackedLevel> packed_levels(const ColourSweep& sweep, const DegreeCounters& degrees) {
  const std::vector<std::size_t> last_level = last_levels(degrees);
  std::vector<PackedLevel> levels(sweep.levels.size());
  std::vector<Node> live;
  const auto place_of = [&](Node receiver) {
    const auto place = static_cast<int>(std::ranges::find(live, receiver) - live.begin());
    if (place == std::ssize(live)) live.push_back(receiver);
    return place;
  };
  for (std::size_t level = 0; level < levels.size(); ++level) {
    levels[level].places_before = static_cast<int>(live.size());
    levels[level].moves = MateLevel(sweep, degrees, level, place_of);
    for (int place = 0; place < std::ssize(live); ++place) {
      if (last_level[live[place]] > level) levels[level].kept.push_back(place);
    }
    std::erase_if(live, [&](Node receiver) { return last_level[receiver] == level; });
    if (live.size() > kMostLive) return {};
  }
  return levels;
}

class PairingSweep final : public SweepSpec {
 public:
  PairingSweep(std::span<const PackedLevel> levels, double most_links, const MemoryAllowance& allowance)
      : levels_(levels), most_links_(most_links), allowance_(allowance) {}

  // The first level that is like it.
  std::uint32_t kind_of(int level) const override {
    return static_cast<std::uint32_t>(std::ranges::find(levels_, levels_[level]) - levels_.begin());
  }

  void append_children(std::uint32_t kind, SweepState state, std::vector<SweepChild>& children) const override {
    const PackedLevel& level = levels_[kind];
    std::array<MateCell, MateView::kOwnCells + kMostPlaces> before{};
    level.unpack(state, MateView(before.data()));
    const MateLevel::ValueBits values = level.moves.values_of(MateView(before.data()));
    for (int choice = 0; choice < level.moves.choices(); ++choice) {
      if (!level.moves.allows(choice, values)) continue;
      auto after = before;
      const MateView mates(after.data());
      if (level.moves.take(choice, mates)) children.push_back({level.pack(mates), choice});
    }
  }

  bool may_grow(const DiagramSize& size) const override {
    constexpr double kMostShareOfLayer = 1.0 / 16;  // with a larger layer the table will not fit, so it gives up early
    if (size.links > most_links_ || size.most_links_of_a_layer > kMostShareOfLayer * most_links_) return false;
    allowance_.control.throw_if_stopped();
    allowance_.control.report({{}, {}, "listing how paths can connect"});
    allowance_.require(size.bytes + size.states * sizeof(Weight));
    return true;
  }

 private:
  std::span<const PackedLevel> levels_;
  double most_links_;
  const MemoryAllowance& allowance_;
};

}  // namespace

std::unique_ptr<SamplingTable> pairing_table(const ColourSweep& sweep, const DegreeCounters& degrees, double most_links,
                                             const MemoryAllowance& allowance) {
  const std::vector<PackedLevel> levels = packed_levels(sweep, degrees);
  if (levels.empty()) return nullptr;
  const auto diagram = build_diagram(PairingSweep(levels, most_links, allowance), static_cast<int>(levels.size()), 0);
  if (!diagram) return nullptr;
  DiagramLayers layers;
  for (const int layer : diagram->layer_at) layers.push_back(diagram->layers[layer]);
  return std::make_unique<DecisionDiagram>(
      std::move(layers), [sweep](ChoiceRow row) { return sweep.trace(row); }, allowance.control);
}

}  // namespace ktour::sampling
