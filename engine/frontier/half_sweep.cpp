#include "frontier/half_sweep.hpp"

#include <algorithm>

namespace ktour::frontier {
namespace {

std::vector<Vertex> vertices_on_top(const HubGraph& graph, const SweepPlan& plan) {
  std::vector<Vertex> on_top;
  if (!plan.has_splitters_on_top) return on_top;
  for (const Splitter& splitter : plan.splitters) {
    if (splitter.vertex != graph.hub()) on_top.push_back(splitter.vertex);
  }
  std::rotate(on_top.begin(), on_top.begin() + static_cast<std::ptrdiff_t>(plan.folded), on_top.end());
  return on_top;
}

}  // namespace

template <class Vertices>
void HalfSweep::ComparedSets<Vertices>::add(Vertices vertices, const SweepPlan& plan,
                                            const std::vector<SplitterTrack>& tracks) {
  decided_at.push_back(slots.empty() ? 0 : decided_at.back());
  for (int& vertex : vertices) {
    const SplitterTrack& track = tracks.at(plan.index_of(vertex));
    decided_at.back() = std::max(decided_at.back(), track.decided_at);
    vertex = track.slot;
  }
  slots.push_back(vertices);
}

template <class Vertices>
std::span<const Vertices> HalfSweep::ComparedSets<Vertices>::decided(std::size_t steps) const {
  return std::span(slots).first(std::ranges::upper_bound(decided_at, steps) - decided_at.begin());
}

HalfSweep::HalfSweep(const HubGraph& graph, const SweepPlan& plan, Side side, const HalfSweep* near) : side_(side) {
  const EdgeOrder& order = plan.order;
  const bool is_image = side == kFar && order.mirrored > 0;
  const auto renamed = [&](Vertex vertex) {
    return is_image && vertex < graph.id_limit() ? order.mirror[vertex] : vertex;
  };
  std::vector<Star> reversed;
  std::span<const Star> stars = std::span(order.stars).first(is_image ? order.mirrored : plan.cut);
  if (side == kFar && !is_image)
    stars = reversed = std::vector(order.stars.rbegin(), order.stars.rend() - static_cast<std::ptrdiff_t>(plan.cut));
  schedule_ = is_image && plan.has_mirrored_cut()
                  ? near->schedule_
                  : std::make_shared<EdgeSchedule>(graph, stars, vertices_on_top(graph, plan));
  for (const auto& [vertex, slot] : schedule_->slot_of) last_slots_[renamed(vertex)] = slot;

  for (const Splitter& splitter : plan.splitters) {
    SplitterTrack& track = tracks_.emplace_back();
    const Vertex vertex = renamed(splitter.vertex);
    for (std::size_t step = 0; step < stars.size(); ++step) {
      const auto& [centre, tips] = stars[step];
      const std::size_t place = std::ranges::find(tips, vertex) - tips.begin();  // a step's last limit is the centre's
      if (centre != vertex && place == tips.size()) continue;
      track.slot = steps()[step].limits[place].slot;
      track.edges.insert(track.edges.end(), centre == vertex ? tips.size() : 1, step);
      track.decided_at = step + 1;
    }
  }

  for (const MirrorPair& pair : plan.pairs) pairs_.add(pair, plan, tracks_);
  for (const FoldOrbit& orbit : plan.orbits) {
    // With the far side's degrees, fold_order gives the same if each vertex and its mirror image change places.
    orbits_.add(side == kNear ? orbit : FoldOrbit{orbit[1], orbit[0], orbit[3], orbit[2]}, plan, tracks_);
  }
}

Sieve HalfSweep::sieve(const Degrees& degrees, std::size_t steps, const Portion& portion) const {
  Sieve sieve{{}, orbits_.decided(steps), pairs_.decided(steps), side_ == kFar};
  for (std::size_t i = 0; i < degrees.size(); ++i) {
    const SplitterTrack& track = tracks_[i];
    if (degrees[i] == kOpen || track.edges.empty() || steps <= track.edges.front()) continue;
    const auto undecided = static_cast<int>(track.edges.end() - std::ranges::lower_bound(track.edges, steps));
    sieve.aim_at(track.slot, side_ == kFar ? '2' - degrees[i] : degrees[i] - '0', undecided);
  }
  for (const InnerDegree& inner : portion.degrees) {
    if (steps > inner.steps) continue;
    Slots leaving = 0;
    int undecided = 0;
    for (const StarStep& step : std::span(schedule_->steps).subspan(steps, inner.steps - steps)) {
      leaving |= step.leaving;
      if ((step.touched >> inner.slot) & 1) undecided += step.limits.back().slot == inner.slot ? 2 : 1;
    }
    const bool holds_another_vertex = (leaving >> inner.slot) & 1;
    if (!holds_another_vertex) sieve.aim_at(inner.slot, inner.degree, undecided);
  }
  return sieve;
}

StarStep HalfSweep::adding_step() const {
  const StarStep& last = steps().back();
  return {.choices = {StarChoice()}, .limits = {{0, {1, 1, 1}}}, .staying = last.staying, .parity = last.parity};
}

}  // namespace ktour::frontier
