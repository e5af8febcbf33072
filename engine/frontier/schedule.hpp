// The rules of a sweep (graph/sweep.hpp), step by step.
//
// A state is each frontier vertex's degree (the pattern) and how those of degree 1, the loose ends, are paired by
// paths. The pattern alone says which choices a step allows, and how each of them rewires the pairing.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "frontier/hub_graph.hpp"
#include "frontier/pairings.hpp"
#include "graph/sweep.hpp"

namespace ktour::frontier {

// A vertex keeps one slot for as long as it is in the frontier. Loose ends are numbered in the order of their slots.
using Slots = std::uint32_t;
inline constexpr int kMostSlots = 32;

// In a graph with parity, the last slot holds no vertex. It has degree 2 while the odd edges taken are odd in number,
// and else 0. At the cut the two sweeps' degrees must add up to 2, in this slot too, so the sum of both is odd.
inline constexpr int kParitySlot = kMostSlots - 1;

struct Pattern {
  Slots ones = 0, twos = 0;  // the slots of degree 1 and of degree 2

  int ends() const { return std::popcount(ones); }
  int degree(int slot) const { return static_cast<int>(((ones >> slot) & 1) + 2 * ((twos >> slot) & 1)); }
  int degree_sum(Slots slots) const { return std::popcount(ones & slots) + 2 * std::popcount(twos & slots); }
  // The number of the loose end in a slot, which is given as its bit.
  std::uint8_t end_at(Slots slot) const {
    assert(std::has_single_bit(slot) && (ones & slot) != 0);
    return static_cast<std::uint8_t>(std::popcount(ones & (slot - 1)));
  }
  std::uint64_t bits() const { return ones | std::uint64_t{twos} << kMostSlots; }
  bool operator==(const Pattern&) const = default;
};

inline constexpr int kMostStarEdges = 10;  // so that each of its choices has a bit in one word

// None, one or two of a star's edges. They make a short path, whose ends gain one degree and whose middle gains two.
struct StarChoice {
  Slots ends = 0, middle = 0;
  std::uint32_t tips = 0;  // a bit for each of the star's tips that is taken
  Slots flip = 0;          // the parity slot, if exactly one of the edges is odd

  int gain(int slot) const { return Pattern{ends, middle}.degree(slot); }
};

// For one vertex of a star and each degree that it may have before the step: the choices allowed, a bit for each.
struct DegreeLimit {
  int slot = 0;
  std::array<std::uint64_t, 3> allows{};
  int least = 0, most = 2;  // its degree after the step
};

struct StarStep {
  std::vector<StarChoice> choices;
  std::vector<DegreeLimit> limits;
  Slots touched = 0, leaving = 0;
  Slots staying = 0;                           // the frontier after the step
  bool all_reached = false;                    // no vertex lies beyond that frontier
  Slots hub = 0;                               // the hub's slot, if the step touches it and the graph has colours
  Slots parity = 0;                            // the parity slot, if the graph has parity
  Slots plus = 0, minus = 0;                   // the staying squares, by their sign
  bool has_colours = true, is_planar = false;  // of the graph, for the forecast
  // What the degrees in `plus` less those in `minus` must come to, once the hub has both its edges.
  int balance = 0;

  // A bit for each choice that keeps the degrees within their limits.
  std::uint64_t within_limits(Pattern from) const {
    std::uint64_t allowed = UINT64_MAX;
    for (const DegreeLimit& limit : limits) allowed &= limit.allows[from.degree(limit.slot)];
    return allowed;
  }

  // Calls visit(choice, next pattern, rewiring) for each choice that the pattern allows.
  template <class Visit>
  void for_each_choice(Pattern from, const Visit& visit) const {
    assert((from.ones & from.twos) == 0 && from.ends() % 2 == 0);
    for (std::uint64_t allowed = within_limits(from); allowed != 0; allowed &= allowed - 1) {
      const StarChoice& choice = choices[std::countr_zero(allowed)];
      const Pattern to{from.ones ^ choice.ends,
                       ((from.twos ^ choice.flip) | (from.ones & choice.ends) | choice.middle) & ~leaving};
      assert((to.ones & to.twos) == 0 && ((to.ones | to.twos) & ~(staying | parity)) == 0);
      const bool closes = from.ones != 0 && to.ones == 0;
      if (closes && !(all_reached && (to.twos & ~parity) == staying)) continue;
      if ((to.twos & hub) != 0 && to.degree_sum(plus) - to.degree_sum(minus) != balance) continue;
      visit(choice, to, rewiring(from, to, choice.ends));
    }
  }

 private:
  static Rewiring rewiring(Pattern from, Pattern to, Slots new_ends) {
    using enum RewiringKind;
    assert(new_ends == 0 || std::popcount(new_ends) == 2);
    const auto ends = static_cast<std::uint8_t>(from.ends());
    const Slots old_ends = new_ends & from.ones, high = new_ends & (new_ends - 1), low = new_ends ^ high;
    if (new_ends == 0) return {keep, ends};
    if (old_ends == 0) return {open, ends, to.end_at(low), to.end_at(high)};
    if (old_ends == new_ends) return {link, ends, from.end_at(low), from.end_at(high)};
    const std::uint8_t before = from.end_at(old_ends), after = to.end_at(new_ends ^ old_ends);
    return {before == after ? keep : extend, ends, before, after};
  }
};

// The steps of one sweep, which decides these stars in order.
struct EdgeSchedule {
  // The vertices `on_top` take the highest slots, the first one the highest, where those are free. Throws ResourceError
  // if the frontier is ever wider than kMostSlots.
  EdgeSchedule(const HubGraph& graph, std::span<const Star> stars, std::span<const Vertex> on_top = {});

  std::vector<StarStep> steps;
  std::map<Vertex, int> slot_of;  // the frontier after the last step; the parity slot has the id past the hub
};

[[noreturn]] void throw_too_wide();

}  // namespace ktour::frontier
