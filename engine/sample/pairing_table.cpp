#include "sample/pairing_table.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "sample/diagram.hpp"
#include "sample/pairing_turn.hpp"

namespace ktour::sampling {
namespace {

// A layer that takes more than its share of the links is a sign that the whole will not fit: better to know at once.
constexpr double kFewestLayers = 16;
// What a state and a link take while their layer is being built, the growth of the arrays included.
constexpr double kWorkingBytesOfState = 56, kWorkingBytesOfLink = 18;

using States = std::vector<Pairing>;

// Numbers states in the order of their first appearance.
class Numbering {
 public:
  std::uint32_t number_of(Pairing state) {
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

  const States& states() const { return states_; }

 private:
  static constexpr std::uint32_t kEmpty = UINT32_MAX;

  std::uint32_t& slot_of(Pairing state) {
    for (std::size_t at = scramble(state);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == kEmpty || states_[slot] == state) return slot;
    }
  }

  States states_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(2, kEmpty);
};

class Builder {
 public:
  Builder(double most_links, const Allowance& allowance) : most_links_(most_links), allowance_(allowance) {}

  // False if the links are too many. The turn must outlive the builder.
  bool add_layer(const PairingTurn& turn) {
    auto known =
        std::ranges::find_if(known_, [&](const Layer& old) { return old.from == current_ && *old.turn == turn; });
    if (known == known_.end()) {
      known = known_.insert(known, {&turn, current_});
      if (!work_out(turn, *known)) return false;
    }
    layers_.push_back(known->links);
    current_ = known->next;
    bytes_ += static_cast<double>(sets_[current_].size() * sizeof(Weight));
    allowance_.require(bytes_);
    return true;
  }

  Diagram::Layers take_layers() { return std::move(layers_); }

 private:
  struct Layer {
    const PairingTurn* turn = nullptr;
    std::size_t from = 0, next = 0;  // in sets_
    std::shared_ptr<const Links> links;
  };

  bool work_out(const PairingTurn& turn, Layer& layer) {
    constexpr std::uint32_t kStatesBetweenChecks = 4096;
    Links links;
    Numbering numbering;
    std::vector<PairingChild> children;
    for (const Pairing state : sets_[current_]) {
      children.clear();
      turn.append_children(state, children);
      for (const PairingChild& child : children) links.add(numbering.number_of(child.state), child.choice);
      links.end_state();
      const auto made = static_cast<double>(links.child.size());
      if (made * kFewestLayers > most_links_ || links_ + made > most_links_) return false;
      if (links.states() % kStatesBetweenChecks != 0) continue;
      allowance_.control.throw_if_stopped();
      const auto found = static_cast<double>(numbering.states().size());
      allowance_.require(bytes_ + made * kWorkingBytesOfLink + found * kWorkingBytesOfState);
    }
    layer.next = keep(sort_states(numbering, links));
    layer.links = std::make_shared<const Links>(links);  // a copy has no spare room
    links_ += static_cast<double>(links.child.size());
    bytes_ += layer.links->bytes();
    return true;
  }

  // Sorted, a set that has been seen before can be recognised.
  static States sort_states(Numbering& numbering, Links& links) {
    States sorted = numbering.states();
    tbb::parallel_sort(sorted);
    std::vector<std::uint32_t> rank(sorted.size());
    for (std::uint32_t i = 0; i < sorted.size(); ++i) rank[numbering.number_of(sorted[i])] = i;
    for (std::uint32_t& child : links.child) child = rank[child];
    return sorted;
  }

  std::size_t keep(States states) {
    const auto place = static_cast<std::size_t>(std::ranges::find(sets_, states) - sets_.begin());
    if (place == sets_.size()) {
      bytes_ += static_cast<double>(states.size() * sizeof(Pairing));
      sets_.push_back(std::move(states));
    }
    return place;
  }

  const double most_links_;
  const Allowance& allowance_;
  std::vector<States> sets_{States{0}};
  std::size_t current_ = 0;
  std::vector<Layer> known_;
  Diagram::Layers layers_;
  double links_ = 0, bytes_ = 0;
};

}  // namespace

std::unique_ptr<Table> pairing_table(const Sweep& sweep, const Degrees& degrees, double most_links,
                                     const Allowance& allowance) {
  const auto turns = PairingTurn::turns_of(sweep, degrees);
  if (!turns) return nullptr;
  Builder builder(most_links, allowance);
  for (const PairingTurn& turn : *turns) {
    allowance.control.report({{}, {}, "listing how paths can connect"});
    if (!builder.add_layer(turn)) return nullptr;
  }
  return std::make_unique<Diagram>(
      builder.take_layers(), [sweep](Choices row) { return sweep.trace(row); }, allowance.control);
}

}  // namespace ktour::sampling
