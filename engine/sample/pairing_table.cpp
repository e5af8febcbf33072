#include "sample/pairing_table.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "sample/decision_diagram.hpp"
#include "sample/packed_level.hpp"

namespace ktour::sampling {
namespace {

// If one layer takes more than this fraction of the links, the table will not fit, so the builder gives up early.
constexpr double kMostShareOfLayer = 1.0 / 16;
// What a state and a link take while their layer is being built, the growth of the arrays included.
constexpr double kWorkingBytesOfState = 56, kWorkingBytesOfLink = 18;

using StateSet = std::vector<PackedMates>;

// Numbers states in the order of their first appearance.
class StateNumbering {
 public:
  std::uint32_t number_of(PackedMates state) {
    std::uint32_t& slot = slot_of(state);
    if (slot != kEmpty) return slot;
    const std::uint32_t number = slot = static_cast<std::uint32_t>(states_.size());
    states_.push_back(state);
    if (2 * states_.size() > slots_.size()) {
      slots_.assign(2 * slots_.size(), kEmpty);
      for (std::uint32_t i = 0; i < states_.size(); ++i) slot_of(states_[i]) = i;
    }
    return number;
  }

  const StateSet& states() const { return states_; }

 private:
  static constexpr std::uint32_t kEmpty = UINT32_MAX;

  std::uint32_t& slot_of(PackedMates state) {
    for (std::size_t at = scramble(state);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == kEmpty || states_[slot] == state) return slot;
    }
  }

  StateSet states_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(2, kEmpty);
};

class PairingBuilder {
 public:
  PairingBuilder(double most_links, const MemoryAllowance& allowance)
      : most_links_(most_links), allowance_(allowance) {}

  // False if the links are too many. The level must outlive the builder.
  bool add_layer(const PackedLevel& level) {
    auto known = std::ranges::find_if(
        known_, [&](const KnownLayer& old) { return old.from == current_ && *old.level == level; });
    if (known == known_.end()) {
      known = known_.insert(known, {&level, current_});
      if (!work_out(level, *known)) return false;
    }
    layers_.push_back(known->links);
    current_ = known->next;
    bytes_ += static_cast<double>(sets_[current_].size() * sizeof(Weight));
    allowance_.require(bytes_);
    return true;
  }

  DiagramLayers take_layers() { return std::move(layers_); }

 private:
  struct KnownLayer {
    const PackedLevel* level = nullptr;
    std::size_t from = 0, next = 0;  // in sets_
    std::shared_ptr<const DiagramLayer> links;
  };

  bool work_out(const PackedLevel& level, KnownLayer& layer) {
    constexpr std::uint32_t kStatesBetweenChecks = 4096;
    DiagramLayer links;
    StateNumbering numbering;
    std::vector<PackedChild> children;
    for (const PackedMates state : sets_[current_]) {
      children.clear();
      level.append_children(state, children);
      for (const PackedChild& child : children) links.add(numbering.number_of(child.state), child.choice);
      links.end_state();
      const auto made = static_cast<double>(links.child.size());
      if (made > kMostShareOfLayer * most_links_ || links_ + made > most_links_) return false;
      if (links.states() % kStatesBetweenChecks != 0) continue;
      allowance_.control.throw_if_stopped();
      const auto found = static_cast<double>(numbering.states().size());
      allowance_.require(bytes_ + made * kWorkingBytesOfLink + found * kWorkingBytesOfState);
    }
    layer.next = keep(sort_states(numbering, links));
    layer.links = std::make_shared<const DiagramLayer>(links);  // a copy, which has no spare capacity
    links_ += static_cast<double>(links.child.size());
    bytes_ += layer.links->bytes();
    return true;
  }

  // Sorts the states, so that equal sets compare equal, and renumbers the links' children to match.
  static StateSet sort_states(StateNumbering& numbering, DiagramLayer& links) {
    StateSet sorted = numbering.states();
    tbb::parallel_sort(sorted);
    std::vector<std::uint32_t> rank(sorted.size());
    for (std::uint32_t i = 0; i < sorted.size(); ++i) rank[numbering.number_of(sorted[i])] = i;
    for (std::uint32_t& child : links.child) child = rank[child];
    return sorted;
  }

  std::size_t keep(StateSet states) {
    const auto place = static_cast<std::size_t>(std::ranges::find(sets_, states) - sets_.begin());
    if (place == sets_.size()) {
      bytes_ += static_cast<double>(states.size() * sizeof(PackedMates));
      sets_.push_back(std::move(states));
    }
    return place;
  }

  const double most_links_;
  const MemoryAllowance& allowance_;
  std::vector<StateSet> sets_{StateSet{0}};
  std::size_t current_ = 0;
  std::vector<KnownLayer> known_;
  DiagramLayers layers_;
  double links_ = 0, bytes_ = 0;
};

}  // namespace

std::unique_ptr<SamplingTable> pairing_table(const ColourSweep& sweep, const DegreeCounters& degrees, double most_links,
                                             const MemoryAllowance& allowance) {
  const auto levels = PackedLevel::levels_of(sweep, degrees);
  if (!levels) return nullptr;
  PairingBuilder builder(most_links, allowance);
  for (const PackedLevel& level : *levels) {
    allowance.control.report({{}, {}, "listing how paths can connect"});
    if (!builder.add_layer(level)) return nullptr;
  }
  return std::make_unique<DecisionDiagram>(
      builder.take_layers(), [sweep](ChoiceRow row) { return sweep.trace(row); }, allowance.control);
}

}  // namespace ktour::sampling
