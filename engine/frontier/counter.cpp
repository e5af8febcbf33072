#include "frontier/counter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/headroom.hpp"
#include "frontier/planner.hpp"

namespace ktour::frontier {

ProblemCounter::ProblemCounter(const Problem& problem, const FrontierOptions& options)
    : graph_(problem), isa_(options.isa ? *options.isa : active_isa()) {
  if (graph_.plain_count()) {
    result_.count = *graph_.plain_count();
    return;
  }
  const double budget = spare_bytes({.memory = options.memory, .host_bytes = options.host_bytes});
  plan_ = choose_plan(graph_, budget);
  if (options.second_order) plan_ = choose_other_plan(graph_, budget, plan_);
  result_.order = plan_.order.name;
  pending_.emplace_back();
}

double ProblemCounter::bytes_in_one_pass() const { return total_of(costs_of(Stages(graph_, plan_, {}))).bytes; }

FrontierForecast ProblemCounter::forecast(const Control& cap) const {
  if (graph_.plain_count()) return {};
  const double budget = spare_bytes(cap);
  const auto [cost, passes] = cost_within(graph_, plan_, budget);
  return {cost.seconds, cost.bytes, bytes_in_one_pass(), cost.states, passes, cost.bytes <= budget};
}

void ProblemCounter::refuse(const Control& control, double budget, double least_bytes) const {
  const double least = cap_for(std::max<double>(least_bytes, kHugePage), budget, control),
               whole = cap_for(bytes_in_one_pass(), budget, control);
  throw ResourceError(fmt::format(
      "the frontier's states do not fit in {} of memory: this count would need about {}{}. Raise ‹memory›, or use "
      "‹estimate› for an estimate",
      in_bytes(static_cast<double>(control.memory)), in_bytes(least),
      whole > 1.5 * least ? fmt::format(" in many passes, or {} in one", in_bytes(whole)) : ""));
}

void ProblemCounter::open_workspace(const Control& control) {
  if (workspace_) return;
  const double budget = spare_bytes(control), least_bytes = cost_within(graph_, plan_, budget).cost.bytes;
  // The forecast is rough, so it refuses only what is well out of reach. The rest is tried.
  if (least_bytes > 2 * budget || budget < kHugePage) refuse(control, budget, least_bytes);
  workspace_.emplace(budget, bytes_in_one_pass(), isa_);
}

void ProblemCounter::begin_pass(PassState done_so_far) {
  pass_.emplace(*workspace_, Stages(graph_, plan_, pending_.back().fixed), std::move(done_so_far));
}

void ProblemCounter::finish_pass() {
  const PassState& done = pass_->state();
  result_.count += done.sum * pending_.back().copies * graph_.tours_per_cycle();
  result_.states += done.states;
  result_.most_states = std::max(result_.most_states, done.most_states);
  ++result_.passes;
  pass_.reset();
  pending_.pop_back();
  share_of_pass_ = 0;
}

void ProblemCounter::split_pass(const Control& control) {
  const std::size_t stage = pass_->state().stage;
  pass_.reset();
  share_of_pass_ = 0;
  const std::vector<Subproblem> parts = split(graph_, plan_, pending_.back(), stage);
  if (parts.empty()) {
    const auto budget = static_cast<double>(workspace_->pool.budget());
    refuse(control, budget, 1.5 * std::max(budget, cost_within(graph_, plan_, 0).cost.bytes));
  }
  pending_.pop_back();
  pending_.insert(pending_.end(), parts.begin(), parts.end());
}

bool ProblemCounter::work(const Control& control, double seconds) {
  const Stopwatch stopwatch;
  const auto should_pause = [&](double share, bool is_first_worker) {
    if (is_first_worker) {
      share_of_pass_ = std::max(share_of_pass_, share);
      const bool in_passes = !pending_.back().fixed.empty();
      control.report({share_done(), std::nullopt, in_passes ? fmt::format("pass {}", result_.passes + 1) : ""});
    }
    return control.stop_requested() || stopwatch.seconds() >= seconds;
  };

  while (!pending_.empty()) {
    control.throw_if_stopped();
    open_workspace(control);
    if (!pass_) begin_pass({});
    try {
      if (!pass_->work(should_pause)) {
        control.throw_if_stopped();
        return false;
      }
      finish_pass();
    } catch (const std::bad_alloc&) {
      split_pass(control);
    }
  }
  workspace_.reset();
  return true;
}

double ProblemCounter::share_done() const {
  double done = pending_.empty() ? 1 : 1 + pending_.back().share * share_of_pass_;
  for (const Subproblem& subproblem : pending_) done -= subproblem.share;
  return std::clamp(done, 0.0, 1.0);
}

}  // namespace ktour::frontier
