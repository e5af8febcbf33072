#include "graph/diagram.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <map>

#include "base/random.hpp"

namespace ktour {
namespace {

using StateSet = std::vector<SweepState>;

// Numbers states in the order of their first appearance.
class StateNumbering {
 public:
  std::uint32_t number_of(SweepState state) {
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

  std::uint32_t& slot_of(SweepState state) {
    for (std::size_t at = scramble(state);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == kEmpty || states_[slot] == state) return slot;
    }
  }

  StateSet states_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(2, kEmpty);
};

// Sorts the states, so that equal sets compare equal, and renumbers the links' children to match.
StateSet sort_states(StateNumbering& numbering, DiagramLayer& links) {
  constexpr std::size_t kWorthThreads = 1 << 17;
  StateSet sorted = numbering.states();
  sorted.size() < kWorthThreads ? std::sort(sorted.begin(), sorted.end()) : tbb::parallel_sort(sorted);
  std::vector<std::uint32_t> rank(sorted.size());
  for (std::uint32_t i = 0; i < sorted.size(); ++i) rank[numbering.number_of(sorted[i])] = i;
  for (std::uint32_t& child : links.child) child = rank[child];
  return sorted;
}

class DiagramBuilder {
 public:
  explicit DiagramBuilder(const SweepSpec& spec) : spec_(spec) {}

  std::optional<Diagram> build(int levels, SweepState first_state) {
    diagram_.layer_at.reserve(levels);
    auto set = sets_.try_emplace({first_state}).first;
    for (int level = 0; level < levels; ++level) {
      const std::uint32_t kind = spec_.kind_of(level);
      auto& [states, known] = *set;
      auto layer = std::ranges::find_if(known, [&](int other) { return made_[other].kind == kind; });
      if (layer == known.end()) {
        if (!work_out(kind, states)) return std::nullopt;
        layer = known.insert(layer, static_cast<int>(made_.size()) - 1);
      }
      diagram_.layer_at.push_back(*layer);
      set = made_[*layer].next;
      size_.states += static_cast<double>(set->first.size());
      if (!spec_.may_grow(size_)) return std::nullopt;
    }
    diagram_.last_states = set->first;
    return std::move(diagram_);
  }

 private:
  using KnownSets = std::map<StateSet, std::vector<int>>;  // each with the layers that start from it

  struct MadeLayer {
    std::uint32_t kind;
    KnownSets::iterator next;
  };

  DiagramSize size_with(const DiagramLayer& links, double more_bytes) const {
    const auto made = static_cast<double>(links.child.size());
    return {size_.links + made, std::max(size_.most_links_of_a_layer, made), size_.states, size_.bytes + more_bytes};
  }

  // Makes one more layer. False if the diagram may not grow so far.
  bool work_out(std::uint32_t kind, const StateSet& states) {
    constexpr std::uint32_t kStatesBetweenChecks = 4096;
    // What a state and a link take until their layer is finished, the growth of the arrays included.
    constexpr std::size_t kWorkingBytesOfState = 56, kWorkingBytesOfLink = 18;
    DiagramLayer links;
    StateNumbering numbering;
    std::vector<SweepChild> children;
    for (const SweepState state : states) {
      children.clear();
      spec_.append_children(kind, state, children);
      for (const SweepChild& child : children) links.add(numbering.number_of(child.state), child.label);
      links.end_state();
      if (links.states() % kStatesBetweenChecks != 0) continue;
      const auto bytes = links.child.size() * kWorkingBytesOfLink + numbering.states().size() * kWorkingBytesOfState;
      if (!spec_.may_grow(size_with(links, static_cast<double>(bytes)))) return false;
    }
    const auto [next, is_new] = sets_.try_emplace(sort_states(numbering, links));
    made_.push_back({kind, next});
    diagram_.layers.push_back(std::make_shared<const DiagramLayer>(links));  // a copy, which has no spare capacity
    const std::size_t set_bytes = is_new ? next->first.size() * sizeof(SweepState) : 0;
    size_ = size_with(links, diagram_.layers.back()->bytes() + static_cast<double>(set_bytes));
    return true;
  }

  const SweepSpec& spec_;
  KnownSets sets_;
  std::vector<MadeLayer> made_;  // for each of the diagram's layers
  Diagram diagram_;
  DiagramSize size_;
};

}  // namespace

double DiagramLayer::bytes() const {
  return static_cast<double>((first.capacity() + child.capacity()) * sizeof(std::uint32_t) +
                             label.capacity() * sizeof(std::uint16_t));
}

std::optional<Diagram> build_diagram(const SweepSpec& spec, int levels, SweepState first_state) {
  return DiagramBuilder(spec).build(levels, first_state);
}

}  // namespace ktour
