#include "sample/pieces.hpp"

#include <cstdlib>

namespace ktour::sampling {

PlacedTurn::PlacedTurn(const Sweep& sweep, const Degrees& degrees, std::size_t turn,
                       const std::function<int(Node)>& place_of)
    : choices_(sweep.turns[turn].choices), allowed_(choices_.size()) {
  for (const Touch& touch : degrees.touches[turn]) {
    for (int before = touch.before.least; before <= touch.before.most; ++before) {
      const Values bit = 1U << (3 * touched_.size() + std::abs(before));
      for (int choice = 0; choice < choices(); ++choice) {
        if (touch.after.holds(before + touch.gains[choice])) allowed_[choice] |= bit;
      }
    }
    const int for_ends = touch.counter == chooser_ends_counter(sweep) ? kChooserEnds : kReceiverEnds;
    touched_.push_back(touch.counter < sweep.nodes() ? place_of(touch.counter) : for_ends);
  }
  for (auto& [to, ends] : choices_) {
    for (Node* const node : {&to.front(), &to.back(), &ends.front(), &ends.back()}) {
      if (*node != kOutside) *node = place_of(*node);
    }
  }
  if (turn + 1 == sweep.turns.size()) wanted_ = sweep.closed ? Pieces::Joined::cycle : Pieces::Joined::path;
}

bool PlacedTurn::take(int choice, Pieces pieces) const {
  const auto& [to, ends] = choices_[choice];
  for (const int end : ends) {
    if (end == kOutside) break;
    if (pieces.join(end, kOutside) != Pieces::Joined::pieces) return false;
    ++pieces.receiver_ends();
  }
  if (to[1] == kOutside) ++pieces.chooser_ends();
  return pieces.join(to[0], to[1]) == wanted_;
}

std::vector<std::size_t> last_turns(const Degrees& degrees) {
  std::vector<std::size_t> last(degrees.counters);
  for (std::size_t turn = 0; turn < degrees.touches.size(); ++turn) {
    for (const Touch& touch : degrees.touches[turn]) last[touch.counter] = turn;
  }
  return last;
}

}  // namespace ktour::sampling
