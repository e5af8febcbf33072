#include "sample/packed_level.hpp"

#include <algorithm>
#include <array>

namespace ktour::sampling {
namespace {

constexpr int kBits = 4, kMostLive = 15, kMostPlaces = kMostLive + MateLevel::kMostTouches - MateCells::kOwnCells;
constexpr PackedMates kField = (1 << kBits) - 1;

// What a receiver's bits say. From kFirstPair on they name a pair, in order of appearance.
enum MateCode : std::uint8_t { kNoMove, kBothMoves, kLeadsOutside, kFirstPair };

using UnpackedCells = std::array<MateCell, MateView::kOwnCells + kMostPlaces>;

}  // namespace

std::optional<std::vector<PackedLevel>> PackedLevel::levels_of(const ColourSweep& sweep,
                                                               const DegreeCounters& degrees) {
  const std::vector<std::size_t> last_level = last_levels(degrees);
  std::vector<PackedLevel> levels(sweep.levels.size());
  std::vector<Node> live;
  const auto place_of = [&](Node receiver) {
    const auto place = static_cast<int>(std::ranges::find(live, receiver) - live.begin());
    if (place == std::ssize(live)) live.push_back(receiver);
    return place;
  };
  for (std::size_t t = 0; t < levels.size(); ++t) {
    levels[t].places_before_ = static_cast<int>(live.size());
    levels[t].level_ = MateLevel(sweep, degrees, t, place_of);
    for (int place = 0; place < std::ssize(live); ++place) {
      if (last_level[live[place]] > t) levels[t].kept_.push_back(place);
    }
    std::erase_if(live, [&](Node receiver) { return last_level[receiver] == t; });
    if (live.size() > kMostLive) return std::nullopt;
  }
  return levels;
}

void PackedLevel::unpack(PackedMates state, MateView mates) const {
  mates.chooser_ends() = static_cast<MateCell>((state & kField) % 3);
  mates.receiver_ends() = static_cast<MateCell>((state & kField) / 3);
  for (int place = 0; place < kMostPlaces; ++place) mates.pair_up(place, place);
  std::array<int, kField + 1> first_of_pair{};
  first_of_pair.fill(kOutside);
  for (int place = 0; place < places_before_; ++place) {
    const PackedMates field = (state >>= kBits) & kField;
    if (field == kBothMoves) mates.set_mate(place, kInterior);
    if (field >= kLeadsOutside) mates.pair_up(place, first_of_pair[field]);
    if (field >= kFirstPair) first_of_pair[field] = place;
  }
}

PackedMates PackedLevel::pack(MateView mates) const {
  std::array<std::uint8_t, kMostPlaces> field{};
  std::uint8_t next_pair = kFirstPair;
  assert(kept_.size() <= kMostLive && mates.chooser_ends() <= 2 && mates.receiver_ends() <= 2);
  PackedMates state = mates.chooser_ends() + 3 * mates.receiver_ends();
  int shift = 0;
  for (const int place : kept_) {
    const int mate = mates.mate(place);
    if (mate > place) field[place] = field[mate] = next_pair++;
    if (mate < 0) field[place] = mate == kOutside ? kLeadsOutside : kBothMoves;
    state |= PackedMates{field[place]} << (shift += kBits);
  }
  return state;
}

void PackedLevel::append_children(PackedMates state, std::vector<PackedChild>& children) const {
  UnpackedCells before{};
  unpack(state, MateView(before.data()));
  const MateLevel::ValueBits values = level_.values_of(MateView(before.data()));
  for (int choice = 0; choice < level_.choices(); ++choice) {
    if (!level_.allows(choice, values)) continue;
    UnpackedCells after = before;
    if (level_.take(choice, MateView(after.data()))) children.push_back({pack(MateView(after.data())), choice});
  }
}

}  // namespace ktour::sampling
