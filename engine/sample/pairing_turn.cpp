#include "sample/pairing_turn.hpp"

#include <algorithm>
#include <array>

namespace ktour::sampling {
namespace {

constexpr int kBits = 4, kMostLive = 15, kMostPlaces = kMostLive + 8;
constexpr Pairing kField = (1 << kBits) - 1;

// What a receiver's bits say. From kFirstPair on they name a pair, in order of appearance.
enum Field : std::uint8_t { kNoMove, kBothMoves, kLeadsOutside, kFirstPair };

using Cells = std::array<Pieces::Cell, Pieces::kOwnCells + kMostPlaces>;

}  // namespace

std::optional<std::vector<PairingTurn>> PairingTurn::turns_of(const Sweep& sweep, const Degrees& degrees) {
  const std::vector<std::size_t> last_turn = last_turns(degrees);
  std::vector<PairingTurn> turns(sweep.turns.size());
  std::vector<Node> live;
  const auto place_of = [&](Node receiver) {
    const auto place = static_cast<int>(std::ranges::find(live, receiver) - live.begin());
    if (place == std::ssize(live)) live.push_back(receiver);
    return place;
  };
  for (std::size_t t = 0; t < turns.size(); ++t) {
    turns[t].places_before_ = static_cast<int>(live.size());
    turns[t].turn_ = PlacedTurn(sweep, degrees, t, place_of);
    for (int place = 0; place < std::ssize(live); ++place) {
      if (last_turn[live[place]] > t) turns[t].kept_.push_back(place);
    }
    std::erase_if(live, [&](Node receiver) { return last_turn[receiver] == t; });
    if (live.size() > kMostLive) return std::nullopt;
  }
  return turns;
}

void PairingTurn::unpack(Pairing state, Pieces pieces) const {
  pieces.chooser_ends() = static_cast<Pieces::Cell>((state & kField) % 3);
  pieces.receiver_ends() = static_cast<Pieces::Cell>((state & kField) / 3);
  for (int place = 0; place < kMostPlaces; ++place) pieces.tie(place, place);
  std::array<int, kField + 1> first_of_pair{};
  first_of_pair.fill(kOutside);
  for (int place = 0; place < places_before_; ++place) {
    const Pairing field = (state >>= kBits) & kField;
    if (field == kBothMoves) pieces.far_end(place) = Pieces::kInside;
    if (field >= kLeadsOutside) pieces.tie(place, first_of_pair[field]);
    if (field >= kFirstPair) first_of_pair[field] = place;
  }
}

Pairing PairingTurn::pack(Pieces pieces) const {
  std::array<std::uint8_t, kMostPlaces> field{};
  std::uint8_t next_pair = kFirstPair;
  Pairing state = pieces.chooser_ends() + 3 * pieces.receiver_ends();
  int shift = 0;
  for (const int place : kept_) {
    const int far_end = pieces.far_end(place);
    if (far_end > place) field[place] = field[far_end] = next_pair++;
    if (far_end < 0) field[place] = far_end == kOutside ? kLeadsOutside : kBothMoves;
    state |= Pairing{field[place]} << (shift += kBits);
  }
  return state;
}

void PairingTurn::append_children(Pairing state, std::vector<PairingChild>& children) const {
  Cells before{};
  unpack(state, Pieces(before.data()));
  const PlacedTurn::Values values = turn_.values_of(Pieces(before.data()));
  for (int choice = 0; choice < turn_.choices(); ++choice) {
    if (!turn_.allows(choice, values)) continue;
    Cells after = before;
    if (turn_.take(choice, Pieces(after.data()))) children.push_back({pack(Pieces(after.data())), choice});
  }
}

}  // namespace ktour::sampling
