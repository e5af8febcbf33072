#include "frontier/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/base.hpp"

namespace ktour::frontier {
namespace {

Slots slot_bit(int slot) {
  assert(slot >= 0 && slot < kMostSlots);
  return Slots{1} << slot;
}

// Every way to take at most two of the star's edges, including all its forced ones. Parallel edges give a choice each.
std::vector<StarChoice> choices_of(const HubGraph& graph, const Star& star, std::span<const int> slot_of) {
  const Slots centre = slot_bit(slot_of[star.centre]);
  std::vector<StarChoice> choices;
  choices.reserve(1 + star.tips.size() * (star.tips.size() + 1) / 2);
  choices.emplace_back();
  std::array<StarChoice, kMostStarEdges> singles;  // the edges so far, each with its tip alone as `ends`
  std::size_t edges = 0;
  std::uint32_t forced = 0;
  for (std::size_t i = 0; i < star.tips.size(); ++i) {
    const Slots tip = slot_bit(slot_of[star.tips[i]]);
    const auto [even, odd] = graph.edges_between(star.centre, star.tips[i]);
    const std::span earlier = std::span(singles).first(edges);
    for (int edge = 0; edge < even + odd; ++edge) {
      const Slots flip = edge < even ? 0 : slot_bit(kParitySlot);
      choices.push_back({tip | centre, 0, 1U << i, flip});
      for (const StarChoice& other : earlier) {
        choices.push_back({tip | other.ends, centre, 1U << i | other.tips, flip ^ other.flip});
      }
      singles.at(edges++) = {tip, 0, 1U << i, flip};
    }
    if (graph.is_forced(star.centre, star.tips[i])) forced |= 1U << i;
  }
  assert(choices.size() <= 64);  // a bit for each in DegreeLimit::allows
  std::erase_if(choices, [&](const StarChoice& choice) { return (choice.tips & forced) != forced; });
  return choices;
}

DegreeLimit limit_of(int slot, DegreeRange range, const std::vector<StarChoice>& choices) {
  std::array<std::uint64_t, 3> by_gain{};
  for (std::size_t i = 0; i < choices.size(); ++i) by_gain[choices[i].gain(slot)] |= std::uint64_t{1} << i;
  DegreeLimit limit{slot, {}, range.least, range.most};
  for (int after = range.least; after <= range.most; ++after) {
    for (int gain = 0; gain <= after; ++gain) limit.allows[after - gain] |= by_gain[gain];
  }
  return limit;
}

}  // namespace

void throw_too_wide() {
  throw ResourceError(
      fmt::format("the board is too wide for the frontier method, which holds at most {} squares in a frontier; "
                  "‹estimate› gives an estimate",
                  kMostSlots));
}

EdgeSchedule::EdgeSchedule(const HubGraph& graph, std::span<const Star> stars, std::span<const Vertex> on_top) {
  std::vector<DegreeRange> undecided(graph.id_limit());  // what a vertex's undecided edges can add to its degree
  int unreached = graph.size(), balance = 0;
  for (const Vertex vertex : graph.vertices()) {
    undecided[vertex] = {static_cast<int>(graph.forced_neighbours(vertex).size()), graph.degree(vertex)};
    balance += 2 * graph.sign(vertex);
  }

  const Slots parity = graph.has_parity() ? slot_bit(kParitySlot) : 0;
  constexpr int kNoSlot = -1;
  std::vector<int> slots(graph.id_limit(), kNoSlot);
  std::vector<Vertex> touched;
  Slots taken = 0, plus = 0, minus = 0;
  steps.reserve(stars.size());
  for (const Star& star : stars) {
    touched = star.tips;
    touched.push_back(star.centre);
    for (const Vertex vertex : touched) {
      if (slots[vertex] != kNoSlot) continue;
      if (std::popcount(taken | parity) == kMostSlots) throw_too_wide();
      const auto place = std::ranges::find(on_top, vertex);
      const int wanted = kParitySlot - 1 - static_cast<int>(place - on_top.begin());
      const bool is_free = place != on_top.end() && wanted >= 0 && (taken & slot_bit(wanted)) == 0;
      const Slots slot = slot_bit(slots[vertex] = is_free ? wanted : std::countr_one(taken));
      taken |= slot;
      if (vertex != graph.hub()) (graph.sign(vertex) > 0 ? plus : minus) |= slot;
      --unreached;
    }
    StarStep& step = steps.emplace_back();
    step.parity = parity;
    step.has_colours = graph.board().has_colours();
    step.is_planar = graph.is_planar();
    step.choices = choices_of(graph, star, slots);
    step.limits.reserve(touched.size());
    for (const Vertex tip : star.tips) {
      assert(graph.has_edge(star.centre, tip));
      for (const Vertex vertex : {star.centre, tip}) {
        undecided[vertex].least -= graph.is_forced(star.centre, tip) ? 1 : 0;
        --undecided[vertex].most;
      }
    }
    for (const Vertex vertex : touched) {
      const int slot = slots[vertex];
      step.limits.push_back(limit_of(slot, DegreeRange{0, 2}.towards(2, undecided[vertex]), step.choices));
      step.touched |= slot_bit(slot);
      if (undecided[vertex].most == 0) {
        step.leaving |= slot_bit(slot);
        balance -= 2 * graph.sign(vertex);
        slots[vertex] = kNoSlot;
      } else if (vertex == graph.hub() && graph.has_colours()) {
        step.hub = slot_bit(slot);
      }
    }
    step.staying = taken &= ~step.leaving;
    step.all_reached = unreached == 0;
    step.balance = balance;
    step.plus = plus &= taken;
    step.minus = minus &= taken;
  }
  for (const Vertex vertex : graph.vertices()) {
    if (slots[vertex] != kNoSlot) slot_of[vertex] = slots[vertex];
  }
  if (parity != 0) slot_of[graph.id_limit()] = kParitySlot;
}

}  // namespace ktour::frontier
