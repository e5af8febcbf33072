#include "sample/mate_level.hpp"

#include <cstdlib>

namespace ktour::sampling {

MateLevel::MateLevel(const ColourSweep& sweep, const DegreeCounters& degrees, std::size_t level,
                     const std::function<int(Node)>& place_of)
    : choices_(sweep.levels[level].choices), allowed_(choices_.size()) {
  assert(degrees.touches[level].size() <= kMostTouches);
  for (const Touch& touch : degrees.touches[level]) {
    for (int before = touch.before.least; before <= touch.before.most; ++before) {
      const ValueBits bit = 1U << (3 * touched_.size() + std::abs(before));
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
  if (level + 1 == sweep.levels.size()) wanted_ = sweep.closed ? Closure::cycle : Closure::path;
}

bool MateLevel::take(int choice, MateView mates) const {
  const auto& [to, ends] = choices_[choice];
  for (const int end : ends) {
    if (end == kOutside) break;
    if (mates.add_edge(end, kOutside) != Closure::none) return false;
    ++mates.receiver_ends();
  }
  if (to[1] == kOutside) ++mates.chooser_ends();
  return mates.add_edge(to[0], to[1]) == wanted_;
}

std::vector<std::size_t> last_levels(const DegreeCounters& degrees) {
  std::vector<std::size_t> last(degrees.counters);
  for (std::size_t level = 0; level < degrees.touches.size(); ++level) {
    for (const Touch& touch : degrees.touches[level]) last[touch.counter] = level;
  }
  return last;
}

}  // namespace ktour::sampling
