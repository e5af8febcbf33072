// All the states of a sweep, level by level, with a link for each choice: a decision diagram.
//
// The sweep says only how one state leads to the next ones, and the builder owns the storage, as in TdZdd (Iwashita and
// Minato). Along a narrow board the levels repeat, and soon the sets of states do too. So the links from a set through
// a kind of level are worked out once, and every further level like it costs one look-up.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace ktour {

// The links from each state before a level to its children after it.
struct DiagramLayer {
  std::vector<std::uint32_t> first{0};  // state s has the links from first[s] up to first[s + 1]
  std::vector<std::uint32_t> child;
  std::vector<std::uint16_t> label;

  std::uint32_t states() const { return static_cast<std::uint32_t>(first.size() - 1); }
  double bytes() const;

  // Adds a link to the state that is being written.
  void add(std::uint32_t to, int with_label) {
    child.push_back(to);
    label.push_back(static_cast<std::uint16_t>(with_label));
  }
  void end_state() { first.push_back(static_cast<std::uint32_t>(child.size())); }
};

using DiagramLayers = std::vector<std::shared_ptr<const DiagramLayer>>;

using SweepState = std::uint64_t;

struct SweepChild {
  SweepState state;
  int label;  // names the choice that leads to it
};

// How far a diagram has grown. Links that levels share count once.
struct DiagramSize {
  double links = 0, most_links_of_a_layer = 0;
  double states = 0;  // after each finished level, added up
  double bytes = 0;
};

class SweepSpec {
 public:
  virtual ~SweepSpec() = default;

  // Levels of one kind must give every state the same children.
  virtual std::uint32_t kind_of(int level) const = 0;
  virtual void append_children(std::uint32_t kind, SweepState state, std::vector<SweepChild>& children) const = 0;
  // Asked after each level, and every few thousand states within one. It may also throw.
  virtual bool may_grow(const DiagramSize& size) const = 0;
};

// The states between two levels are numbered in rising order.
struct Diagram {
  DiagramLayers layers;       // each once
  std::vector<int> layer_at;  // by level
  std::vector<SweepState> last_states;
};

// Nothing if the diagram may not grow to its end.
std::optional<Diagram> build_diagram(const SweepSpec& spec, int levels, SweepState first_state);

}  // namespace ktour
