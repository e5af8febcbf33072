#include "frontier/step.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/base.hpp"

namespace ktour::frontier {
namespace {

Slots slot_bit(int slot) { return Slots{1} << slot; }

std::vector<Vertex> vertices_of(const Star& star) {
  std::vector<Vertex> vertices = star.tips;
  vertices.push_back(star.centre);
  return vertices;
}

// Every way to take at most two of the star's edges, the forced ones among them.
std::vector<Choice> choices_of(const Graph& graph, const Star& star, const std::map<Vertex, int>& slot_of) {
  const Slots centre = slot_bit(slot_of.at(star.centre));
  std::vector<Choice> choices{{}};
  std::uint32_t forced = 0;
  for (std::size_t i = 0; i < star.tips.size(); ++i) {
    const Slots tip = slot_bit(slot_of.at(star.tips[i]));
    choices.push_back({tip | centre, 0, 1U << i});
    for (std::size_t j = 0; j < i; ++j) {
      choices.push_back({tip | slot_bit(slot_of.at(star.tips[j])), centre, 1U << i | 1U << j});
    }
    if (graph.is_forced(star.centre, star.tips[i])) forced |= 1U << i;
  }
  std::erase_if(choices, [&](const Choice& choice) { return (choice.tips & forced) != forced; });
  return choices;
}

Step::Limit limit_of(int slot, int least, int most, const std::vector<Choice>& choices) {
  Step::Limit limit{slot};
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const int gain = choices[i].gain(slot);
    for (int degree = std::max(0, least - gain); degree <= most - gain; ++degree) {
      limit.allows[degree] |= std::uint64_t{1} << i;
    }
  }
  return limit;
}

}  // namespace

void throw_too_wide() {
  throw ResourceError(fmt::format(
      "the board is too wide for the frontier method, which holds at most {} squares and {} loose ends in a frontier; "
      "--estimate gives an estimate",
      kMostSlots, kMostEnds));
}

DegreeBounds::DegreeBounds(const Graph& graph)
    : graph_(graph), undecided_(graph.id_limit()), forced_(graph.id_limit()) {
  for (const Vertex vertex : graph.vertices()) {
    undecided_[vertex] = graph.degree(vertex);
    for (const Vertex other : graph.neighbours(vertex)) forced_[vertex] += graph.is_forced(vertex, other) ? 1 : 0;
  }
}

void DegreeBounds::decide(const Star& star) {
  for (const Vertex tip : star.tips) {
    for (const Vertex vertex : {star.centre, tip}) {
      --undecided_[vertex];
      if (graph_.is_forced(star.centre, tip)) --forced_[vertex];
    }
  }
}

Sweep::Sweep(const Graph& graph, std::span<const Star> stars, const Quotas& quotas) {
  DegreeBounds bounds(graph), final_bounds(graph);
  for (const Star& star : stars) final_bounds.decide(star);
  auto unreached = graph.vertices().size();
  int balance = 0;
  for (const Vertex vertex : graph.vertices()) balance += 2 * graph.sign(vertex);
  Slots taken = 0;

  for (const Star& star : stars) {
    const std::vector<Vertex> touched = vertices_of(star);
    for (const Vertex vertex : touched) {
      if (slot_of.contains(vertex)) continue;
      if (std::popcount(taken) == kMostSlots) throw_too_wide();
      taken |= slot_bit(slot_of[vertex] = std::countr_one(taken));
      --unreached;
    }
    Step& step = steps.emplace_back();
    step.choices = choices_of(graph, star, slot_of);
    bounds.decide(star);
    for (const Vertex vertex : touched) {
      const int slot = slot_of[vertex];
      int least = bounds.least(vertex), most = bounds.most(vertex);
      if (const auto quota = quotas.find(vertex); quota != quotas.end()) {
        least = std::max(least, quota->second - (final_bounds.decided(vertex) - bounds.decided(vertex)));
        most = std::min(most, quota->second);
      }
      step.limits.push_back(limit_of(slot, least, most, step.choices));
      step.touched |= slot_bit(slot);
      if (bounds.undecided(vertex) == 0) {
        step.leaving |= slot_bit(slot);
        balance -= 2 * graph.sign(vertex);
        slot_of.erase(vertex);
      } else if (vertex == graph.hub()) {
        step.hub = slot_bit(slot);
      }
    }
    step.staying = taken &= ~step.leaving;
    step.all_reached = unreached == 0;
    step.balance = balance;
    for (const auto& [vertex, slot] : slot_of) {
      if (vertex != graph.hub()) (graph.sign(vertex) > 0 ? step.plus : step.minus) |= slot_bit(slot);
    }
  }
}

}  // namespace ktour::frontier
