// The rules of a sweep, which decides the graph's edges one star at a time.
//
// The frontier is the vertices that have both decided and undecided edges. All that the rest of the sweep needs to know
// of the edges chosen so far is each frontier vertex's degree (the pattern) and how those of degree 1 pair up. Which
// choices a step allows, and how each rewires the pairing, depends on the pattern alone.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "frontier/graph.hpp"
#include "frontier/pairings.hpp"

namespace ktour::frontier {

// A vertex keeps one slot for as long as it is in the frontier. Loose ends are numbered in the order of their slots.
using Slots = std::uint32_t;
inline constexpr int kMostSlots = 32;

struct Pattern {
  Slots ones = 0, twos = 0;  // the slots of degree 1 and of degree 2

  int ends() const { return std::popcount(ones); }
  int degree(int slot) const { return static_cast<int>(((ones >> slot) & 1) + 2 * ((twos >> slot) & 1)); }
  int degree_sum(Slots slots) const { return std::popcount(ones & slots) + 2 * std::popcount(twos & slots); }
  // The number of the end in the one slot given.
  std::uint8_t end_at(Slots slot) const { return static_cast<std::uint8_t>(std::popcount(ones & (slot - 1))); }
  std::uint64_t bits() const { return ones | std::uint64_t{twos} << kMostSlots; }
  bool operator==(const Pattern&) const = default;
};

// Some edges of one vertex.
struct Star {
  Vertex centre = 0;
  std::vector<Vertex> tips;
};

// None, one or two of a star's edges: a piece of path.
struct Choice {
  Slots ends = 0, middle = 0;
  std::uint32_t tips = 0;  // a bit for each of the star's tips that is taken

  int gain(int slot) const { return Pattern{ends, middle}.degree(slot); }
};

struct Step {
  // For one vertex of the star, the choices (a bit each) that each of its degrees allows.
  struct Limit {
    int slot = 0;
    std::array<std::uint64_t, 3> allows{};
  };

  std::vector<Choice> choices;
  std::vector<Limit> limits;
  Slots touched = 0, leaving = 0;
  Slots staying = 0;          // the frontier after the step
  bool all_reached = false;   // no vertex lies beyond that frontier
  Slots hub = 0;              // if the step touches it
  Slots plus = 0, minus = 0;  // the staying squares, by Graph::sign
  int balance = 0;            // their signed sum of degrees, which the colours dictate once the hub is full

  // A bit for each choice that keeps the degrees within their limits.
  std::uint64_t within_limits(Pattern from) const {
    std::uint64_t allowed = UINT64_MAX;
    for (const Limit& limit : limits) allowed &= limit.allows[from.degree(limit.slot)];
    return allowed;
  }

  // Calls visit(choice, next pattern, rewiring) for each choice that the pattern allows.
  template <class Visit>
  void for_each_choice(Pattern from, const Visit& visit) const {
    for (std::uint64_t allowed = within_limits(from); allowed != 0; allowed &= allowed - 1) {
      const Choice& choice = choices[std::countr_zero(allowed)];
      const Pattern to{from.ones ^ choice.ends, (from.twos | (from.ones & choice.ends) | choice.middle) & ~leaving};
      const bool closes = from.ones != 0 && to.ones == 0;
      if (closes && !(all_reached && to.twos == staying)) continue;
      if ((to.twos & hub) != 0 && to.degree_sum(plus) - to.degree_sum(minus) != balance) continue;
      visit(choice, to, rewiring(from, to, choice.ends));
    }
  }

 private:
  static Rewiring rewiring(Pattern from, Pattern to, Slots piece) {
    using enum Rewiring::Kind;
    const auto ends = static_cast<std::uint8_t>(from.ends());
    const Slots joined = piece & from.ones, high = piece & (piece - 1), low = piece ^ high;
    if (piece == 0) return {keep, ends};
    if (joined == 0) return {open, ends, to.end_at(low), to.end_at(high)};
    if (joined == piece) return {link, ends, from.end_at(low), from.end_at(high)};
    const std::uint8_t before = from.end_at(joined), after = to.end_at(piece ^ joined);
    return {before == after ? keep : extend, ends, before, after};
  }
};

// The degrees that some vertices must have at the end of a sweep.
using Quotas = std::map<Vertex, int>;

// The degrees that each vertex may have, as a sweep goes on, if it is to end with two.
class DegreeBounds {
 public:
  explicit DegreeBounds(const Graph& graph);
  void decide(const Star& star);
  int decided(Vertex vertex) const { return graph_.degree(vertex) - undecided_[vertex]; }
  int undecided(Vertex vertex) const { return undecided_[vertex]; }
  int least(Vertex vertex) const { return 2 - undecided_[vertex]; }
  int most(Vertex vertex) const { return 2 - forced_[vertex]; }

 private:
  const Graph& graph_;
  std::vector<int> undecided_, forced_;
};

struct Sweep {
  // Throws ResourceError if the frontier is ever wider than kMostSlots.
  Sweep(const Graph& graph, std::span<const Star> stars, const Quotas& quotas = {});

  std::vector<Step> steps;
  std::map<Vertex, int> slot_of;  // the frontier after the last step
};

[[noreturn]] void throw_too_wide();

}  // namespace ktour::frontier
