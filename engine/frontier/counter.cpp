#include "frontier/counter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/headroom.hpp"
#include "frontier/fold.hpp"
#include "frontier/planner.hpp"
#include "frontier/portions.hpp"

namespace ktour::frontier {

namespace {

// Look-up tables, sums and part-filled pages come on top of the states, and grow with them up to a point.
double with_scratch(double table_bytes) {
  constexpr double kMostScratch = 50e6;
  return kUsualBytesPerForecast * table_bytes + std::min(kMostScratch, table_bytes / 2);
}

// How much longer large tables take than their forecast, since their buckets miss the caches; measured on wide boards.
// It hardly changes which plan is the best, so only the time that is announced allows for it.
double slowness_of(double table_bytes) {
  constexpr double kSmallBytes = 1e8, kForEachDecade = 0.18, kMostDecades = 2;
  return 1 + kForEachDecade * std::clamp(std::log10(table_bytes / kSmallBytes), 0.0, kMostDecades);
}

PassGoal goal_within(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, double table_bytes) {
  const bool is_modest =
      table_bytes > kModestBytes && is_quick_in_modest_passes(graph, plan, fixed, cost_of_pass(graph, plan, fixed));
  return {is_modest ? kModestBytes : table_bytes};
}

}  // namespace

FrontierForecast forecast_of(const HubGraph& graph, TermWork& work, double budget) {
  FrontierForecast total;
  if (graph.plain_count()) return total;
  for (Subproblem& subproblem : work.subproblems) {
    const PassGoal goal = goal_within(graph, work.plan, subproblem.fixed, budget / kUsualBytesPerForecast);
    const CostInPasses cost = cost_within(graph, work.plan, subproblem.fixed, goal);
    const bool is_split = cost.usual.fixed != subproblem.fixed;
    const double whole =
        is_split ? cost_of_pass(graph, work.plan, largest_folded(work.plan, subproblem.fixed)).bytes : cost.bytes();
    // Passes are split only until they fit, so the largest comes near the budget.
    const double bytes =
        cost.bytes() <= budget ? std::min(with_scratch(std::min(whole, goal.bytes)), budget) : cost.bytes();
    constexpr double kSecondsForASample = 3, kMostSamples = 64;
    const int samples = static_cast<int>(std::min(kMostSamples, cost.seconds() / kSecondsForASample));
    subproblem.share = is_split && cost.meets(goal) && samples > 4
                           ? seconds_of(spread_passes(graph, work.plan, subproblem.fixed, goal, samples))
                           : cost.seconds();
    subproblem.share *= slowness_of(std::min(whole, goal.bytes));
    total += {subproblem.share, bytes, whole, cost.usual.cost.states, cost.passes(), is_split, bytes <= budget};
  }
  for (Subproblem& subproblem : work.subproblems) subproblem.share = as_share(subproblem.share / total.seconds);
  return total;
}

TermCounter::TermCounter(HubGraph graph, TermWork work, Isa isa)
    : graph_(std::move(graph)),
      isa_(isa),
      plan_(std::move(work.plan)),
      pending_(std::move(work.subproblems)),
      pieces_(pending_.size()) {
  if (pending_.empty()) return;
  result_.order = plan_.order.name;
  if (!graph_.plain_count()) return;
  result_.count = *graph_.plain_count();
  result_.pieces = pieces_;
  pending_.clear();
}

void TermCounter::refuse(const Control& control, double budget, double least_bytes) const {
  throw ResourceError(fmt::format(
      "the frontier's states do not fit in {} of memory: this count would need about {}. Raise ‹memory›, or use "
      "‹estimate› for an estimate",
      in_bytes(static_cast<double>(control.memory)),
      in_bytes(cap_for(std::max<double>(least_bytes, kHugePage), budget, control))));
}

void TermCounter::open_workspace(const Control& control) {
  if (workspace_) return;
  const double budget = spare_bytes(control);
  const FixedDegrees& first = pending_.back().fixed;
  const double least_bytes = cost_within(graph_, plan_, first, {budget}).bytes();
  // The forecast is rough, so it refuses only what is well out of reach. The rest is tried.
  if (least_bytes > 2 * budget || budget < kHugePage) refuse(control, budget, least_bytes);
  workspace_.emplace(budget, cost_of_pass(graph_, plan_, largest_folded(plan_, first)).bytes, isa_);
}

void TermCounter::begin_pass(PassState done_so_far) {
  workspace_->pool.take_peak();
  pass_.emplace(*workspace_, Stages(graph_, plan_, pending_.back().fixed, portions_), std::move(done_so_far));
}

double TermCounter::forecast_bytes() const {
  return cost_of_pass(graph_, plan_, pending_.back().fixed, portions_).bytes;
}

void TermCounter::finish_pass() {
  constexpr double kMarginOverSeen = 1.2, kKeptOfEarlier = 0.95;
  const PassState& done = pass_->state();
  result_.count += done.sum * pending_.back().copies * graph_.tours_per_cycle();
  result_.states += done.states;
  result_.most_states = std::max(result_.most_states, done.most_states);
  ++result_.passes;
  const std::uint64_t peak = workspace_->pool.take_peak();
  // A small pass tells little, as most of its memory is scratch space.
  if (peak > workspace_->pool.budget() / 4) {
    const double seen = static_cast<double>(peak) / forecast_bytes();
    bytes_per_forecast_ = std::max(kMarginOverSeen * seen, kKeptOfEarlier * bytes_per_forecast_);
  }
  pass_.reset();
  pending_.pop_back();
  share_of_pass_ = 0;
}

void TermCounter::split_next() {
  const std::vector<Subproblem> parts = split(graph_, plan_, pending_.back());
  pending_.pop_back();
  pending_.insert(pending_.end(), parts.begin(), parts.end());
}

// Splits the next subproblem until its forecast fits, which unlike an overflow wastes no work. If no split would be
// enough, the pass is tried as it is.
void TermCounter::split_to_fit() {
  const double table_bytes = static_cast<double>(workspace_->pool.budget()) / bytes_per_forecast_;
  for (;; split_next()) {
    const FixedDegrees& fixed = pending_.back().fixed;
    if (awaits_fold(plan_, fixed)) continue;
    const PassGoal goal = goal_within(graph_, plan_, fixed, table_bytes);
    const PassCost whole = cost_of_pass(graph_, plan_, fixed);
    portions_ = {};
    if (whole.bytes <= goal.bytes) return;
    portions_ = portions_within(graph_, plan_, fixed, goal.bytes);
    const PassCost cost = cost_of_pass(graph_, plan_, fixed, portions_);
    if (!is_better_split(graph_, plan_, fixed, cost, goal.bytes)) return;
    if (cost.bytes > goal.bytes && !usual_pass(graph_, plan_, fixed, goal).meets(goal)) return;
  }
}

void TermCounter::recover_from_overflow(const Control& control) {
  constexpr double kMostBytesLeft = 0.8, kMarginAfterOverflow = 1.25;
  pass_.reset();
  Subproblem& failed = pending_.back();
  const auto budget = static_cast<double>(workspace_->pool.budget());
  const double bytes = forecast_bytes(), less = kMostBytesLeft * bytes;
  bytes_per_forecast_ = std::max(bytes_per_forecast_, kMarginAfterOverflow * budget / bytes);
  // Progress must not go back, so the next try gets only the share that was not yet shown as done.
  failed.share *= 1 - std::exchange(share_of_pass_, 0);
  const Portions portions = portions_within(graph_, plan_, failed.fixed, budget / bytes_per_forecast_);
  if (cost_of_pass(graph_, plan_, failed.fixed, portions).bytes <= budget / bytes_per_forecast_) return;
  const SamplePass least = usual_pass(graph_, plan_, failed.fixed, {less});
  if (least.cost.bytes > less || parts_of(plan_, failed).empty()) {
    refuse(control, budget, 1.5 * std::max(budget, least.cost.bytes));
  }
  split_next();
}

bool TermCounter::work(const Control& control, double seconds) {
  const Stopwatch stopwatch;
  // Between two passes there is no table to save. So a pause may come early or late, in order to fall there.
  constexpr double kLongestWait = 6, kShortestWork = 0.5;
  const auto should_pause = [&](double share, bool is_first_worker) {
    const bool in_passes = !pending_.back().fixed.empty();
    if (is_first_worker) {
      share_of_pass_ = std::max(share_of_pass_, share);
      control.report({share_done(), std::nullopt, in_passes ? fmt::format("pass {}", result_.passes + 1) : ""});
    }
    return control.stop_requested() || stopwatch.seconds() >= seconds * (in_passes ? kLongestWait : 1);
  };

  while (!pending_.empty()) {
    control.throw_if_stopped();
    open_workspace(control);
    if (!pass_) {
      split_to_fit();
      begin_pass({});
    }
    try {
      if (!pass_->work(should_pause)) {
        control.throw_if_stopped();
        return false;
      }
      finish_pass();
    } catch (const std::bad_alloc&) {
      recover_from_overflow(control);
    }
    if (!pending_.empty() && stopwatch.seconds() >= seconds * kShortestWork) return false;
  }
  result_.pieces = pieces_;
  workspace_.reset();
  return true;
}

double TermCounter::share_done() const {
  double done = complete() ? 1 : 1 + pending_.back().share * share_of_pass_;
  for (const Subproblem& subproblem : pending_) done -= subproblem.share;
  return as_share(done);
}

}  // namespace ktour::frontier
