#include "frontier/pass_planner.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <set>

#include "base/base.hpp"
#include "frontier/fold.hpp"

namespace ktour::frontier {
namespace {

// The edges on one side of a cut, and the order in which their vertices take them.
struct HalfRoute {
  std::set<Edge> edges;
  VertexOrder route;
};

// The near half, and the far one unless it is the mirror image.
using HalfRoutes = std::vector<HalfRoute>;

HalfRoutes halves_of(const HubGraph& graph, const SweepPlan& plan, const std::set<Edge>& near_edges) {
  HalfRoutes halves(2);
  for (const Vertex vertex : graph.vertices()) {
    for (const Vertex other : graph.neighbours(vertex)) {
      const Edge edge = edge_between(vertex, other);
      HalfRoute& half = halves[near_edges.contains(edge) ? 0 : 1];
      half.edges.insert(edge);
      std::vector<Vertex>& squares = half.route.squares;
      if (vertex != graph.hub() && (squares.empty() || squares.back() != vertex)) squares.push_back(vertex);
    }
  }
  if (plan.has_mirrored_cut()) halves.pop_back();
  return halves;
}

// Sorts the squares by their place along the cut, plus `slope` times how far they lie towards it.
void sort_along_cut(const HubGraph& graph, const SweepPlan& plan, double slope, std::vector<Vertex>& squares) {
  const Board& board = graph.board();
  std::set<int> rows, cols;
  std::vector<Vertex> cut;
  for (const Splitter& splitter : plan.splitters) {
    if (splitter.vertex == graph.hub()) continue;
    cut.push_back(splitter.vertex);
    rows.insert(board.row(splitter.vertex));
    cols.insert(board.col(splitter.vertex));
  }
  const bool is_horizontal = cols.size() >= rows.size();
  const auto along = [&](Square square) { return is_horizontal ? board.col(square) : board.row(square); };
  const auto across = [&](Square square) { return is_horizontal ? board.row(square) : board.col(square); };
  const auto mean_across = [&](const std::vector<Vertex>& some) {
    double sum = 0;
    for (const Square square : some) sum += across(square);
    return sum / static_cast<double>(some.size() + (some.empty() ? 1 : 0));
  };
  if (mean_across(squares) > mean_across(cut)) slope = -slope;
  std::ranges::sort(squares, {},
                    [&](Square square) { return std::pair(along(square) + slope * across(square), square); });
}

// Whether the square decides no edge, wherever it stands in the route.
bool is_idle(const HubGraph& graph, const HalfRoute& half, Vertex square) {
  return std::ranges::none_of(graph.neighbours(square), [&](Vertex tip) {
    return half.route.decides(graph, square, tip) && half.edges.contains(edge_between(square, tip));
  });
}

std::vector<Star> stars_of(const HubGraph& graph, const HalfRoute& half) {
  return stars_along(graph, half.route, [&](Edge edge) { return half.edges.contains(edge); });
}

// The plan that sweeps along these routes, with the cut and the splitters of `plan`. Nothing if it is too wide.
std::optional<SweepPlan> reordered(const HubGraph& graph, const SweepPlan& plan, const HalfRoutes& halves) {
  SweepPlan other{{plan.order.name, stars_of(graph, halves.front())}, 0, plan.splitters};
  std::tie(other.fold, other.folded) = std::tie(plan.fold, plan.folded);
  std::vector<Star>& stars = other.order.stars;
  other.cut = stars.size();
  if (halves.size() == 1) {
    other.order.mirror = plan.order.mirror;
    other.order.mirrored = other.cut;
    other.order.append_images();
  } else {
    const std::vector<Star> far = stars_of(graph, halves.back());
    stars.insert(stars.end(), far.rbegin(), far.rend());
  }
  return fits_slots(graph, stars) ? std::optional(std::move(other)) : std::nullopt;
}

struct PassCandidate {
  SweepPlan plan;
  HalfRoutes halves;  // the routes that the plan was made from
  CostInPasses cost;
  double price = INFINITY;          // in seconds, with a penalty if it misses the goal
  std::vector<SamplePass> samples;  // the passes from which the price was last worked out
};

class PassPlanner {
 public:
  PassPlanner(const HubGraph& graph, const PassGoal& goal) : graph_(graph), goal_(goal) {}

  // Replaces `best` if the plan is cheaper. The hub is tried as the first splitter too.
  void consider(SweepPlan plan, const HalfRoutes& halves, PassCandidate& best) const {
    consider_once(plan, halves, best);
    std::vector<Splitter>& splitters = plan.splitters;
    if (splitters.empty() || splitters.back().vertex != graph_.hub()) return;
    std::rotate(splitters.begin() + static_cast<std::ptrdiff_t>(plan.folded), splitters.end() - 1, splitters.end());
    consider_once(plan, halves, best);
  }

  PassCandidate along_cut_of(const SweepPlan& plan, const FoldedCut& cut) const {
    PassCandidate best;
    const HalfRoutes unsorted = halves_of(graph_, plan, cut.near_edges);
    for (const double slope : {1.0, 2.0, 0.5, 4.0, 16.0, 1.0 / 64}) {
      for (const std::optional<int> passive : {std::optional<int>(), std::optional(0), std::optional(1)}) {
        if (passive && !graph_.has_colours()) continue;
        HalfRoutes halves = unsorted;
        for (HalfRoute& half : halves) {
          sort_along_cut(graph_, plan, slope, half.route.squares);
          half.route.passive_colour = passive;
          std::erase_if(half.route.squares, [&](Vertex square) { return is_idle(graph_, half, square); });
        }
        std::optional<SweepPlan> other = reordered(graph_, plan, halves);
        if (!other) continue;
        other->order.name += ", each half along the cut";
        other->splitters = splitters_of(graph_, *other);
        if (cut.fold.empty() || fold_splitters(graph_, cut.fold, *other)) consider(*other, halves, best);
      }
    }
    return best;
  }

  // Prices the candidate by a wider sample of passes than `consider` takes. A local search on only a few passes would
  // make just those cheap.
  void resample(PassCandidate& candidate, int samples) const {
    if (candidate.cost.meets(goal_)) {
      candidate.samples = spread_passes(graph_, candidate.plan, {}, goal_, samples);
      candidate.price = seconds_of(candidate.samples);
    } else {
      candidate.samples = {candidate.cost.usual, candidate.cost.heavy};
    }
  }

  // Improves the candidate's routes by a local search, which keeps each change that costs its samples little more.
  void polish(PassCandidate& candidate, int rounds, int samples) const {
    constexpr double kFirstThreshold = 0.03;
    PassCandidate now = candidate;
    resample(now, samples);
    now.samples.push_back({now.cost.heaviest.fixed, now.cost.heaviest.cost, 0});  // counts for memory, not time
    now.price = price_of(now.samples);
    PassCandidate best = now;
    Random random(static_cast<std::uint64_t>(rounds));
    for (int round = 0; round < rounds; ++round) {
      std::vector<Vertex>& squares = now.halves[round % now.halves.size()].route.squares;
      if (squares.empty()) continue;
      std::vector<Vertex> before = squares;
      shift_one(squares, squares.size(), random);
      std::optional<SweepPlan> plan = reordered(graph_, now.plan, now.halves);
      if (plan && plan->order.stars == now.plan.order.stars) continue;
      const double allowed = 1 + kFirstThreshold * (rounds - round) / rounds;
      std::vector<SamplePass> passes = now.samples;
      if (!plan || !reprice(*plan, passes, allowed) || price_of(passes) > allowed * now.price) {
        squares = std::move(before);
        continue;
      }
      std::tie(now.plan, now.samples, now.price) = std::tuple(std::move(*plan), passes, price_of(passes));
      if (now.price < best.price) best = now;
    }
    PassCandidate polished;
    consider_once(best.plan, best.halves, polished);
    if (polished.cost.meets(goal_) || polished.price < candidate.price) candidate = std::move(polished);
    resample(candidate, 2 * samples);
  }

 private:
  double price_of(std::span<const SamplePass> passes) const {
    double excess = 1;
    for (const SamplePass& pass : passes) excess = std::max(excess, pass.cost.bytes / goal_.bytes);
    return seconds_of(passes) * excess * excess;
  }

  // Prices the same passes under another order. Gives up once they have clearly grown by more than this factor.
  bool reprice(const SweepPlan& plan, std::span<SamplePass> passes, double most_growth) const {
    constexpr double kClearly = 1.03;
    double before = 0, after = 0;
    for (SamplePass& pass : passes) {
      before += pass.seconds();
      pass.cost = cost_of_pass(graph_, plan, pass.fixed).within(goal_.bytes);
      after += pass.seconds();
      if (after > kClearly * most_growth * before) return false;
    }
    return true;
  }

  void consider_once(const SweepPlan& plan, const HalfRoutes& halves, PassCandidate& best) const {
    constexpr double kForMissedGoal = 1e4;  // more than any number of repeats
    const CostInPasses cost = cost_within(graph_, plan, {}, goal_, best.price);
    const double miss = std::max(cost.bytes() / goal_.bytes, goal_.passes / cost.usual.passes);
    const double price = cost.meets(goal_) ? cost.seconds() : kForMissedGoal * cost.seconds() * miss * miss * miss;
    if (price < best.price) best = {plan, halves, cost, price};
  }

  const HubGraph& graph_;
  PassGoal goal_;
};

}  // namespace

// The candidates are polished in a knock-out: each stage shares the same effort among fewer of them.
SweepPlan plan_for_passes(const HubGraph& graph, std::span<const SweepPlan> plans, const PassGoal& goal) {
  constexpr double kShareForPassPlans = 0.04, kPricingsForACut = 100;
  constexpr int kLeastRoundsForAPlayer = 50, kRoundsForASample = 100;
  constexpr double kHopelessSeconds = 1e8, kHopelessMiss = 100;
  const double most_seconds = goal.passes > 1 ? 12 : 5;  // slices plan once for a whole cluster
  const double one_pass = cost_of_pass(graph, plans.front(), {}).seconds;
  const double seconds = one_pass > kHopelessSeconds ? 0 : std::min(kShareForPassPlans * one_pass, most_seconds);
  double pricings = seconds / (kSecondsToPriceAVertex * graph.size());
  const PassPlanner planner(graph, goal);
  PassCandidate best{plans.front()};
  std::vector<PassCandidate> field;
  for (std::size_t i = 0; i < plans.size() && kPricingsForACut * static_cast<double>(i) <= pricings; ++i) {
    planner.consider(plans[i], {}, best);
    for (const FoldedCut& cut : cuts_like(graph, plans[i])) {
      PassCandidate along = planner.along_cut_of(plans[i], cut);
      const auto is_twin = [&](const PassCandidate& other) { return std::abs(other.price / along.price - 1) < 1e-9; };
      if (!std::isinf(along.price) && std::ranges::none_of(field, is_twin)) field.push_back(std::move(along));
    }
    // On a long board no order comes near the goal, and the refusal should not wait.
    const auto is_hopeless = [&](const PassCandidate& one) { return one.cost.bytes() > kHopelessMiss * goal.bytes; };
    if (i > 0 && is_hopeless(best) && std::ranges::all_of(field, is_hopeless)) {
      pricings = 0;
      break;
    }
  }
  std::ranges::stable_sort(field, {}, &PassCandidate::price);
  int samples = 0;
  for (const int players : {12, 6, 4, 2}) {
    const int rounds = static_cast<int>(pricings / 2 / players);
    if (rounds < kLeastRoundsForAPlayer) continue;
    samples = std::clamp(rounds / kRoundsForASample, 3, 10);
    tbb::task_group_context uncancelled(tbb::task_group_context::isolated);
    const auto polish = [&](std::size_t player) { planner.polish(field[player], rounds, samples); };
    field.resize(std::min<std::size_t>(field.size(), players));
    tbb::parallel_for(std::size_t{0}, field.size(), polish, uncancelled);
    std::ranges::stable_sort(field, {}, &PassCandidate::price);
  }
  if (samples > 0) planner.resample(best, 2 * samples);
  return !field.empty() && field.front().price < best.price ? field.front().plan : best.plan;
}

}  // namespace ktour::frontier
