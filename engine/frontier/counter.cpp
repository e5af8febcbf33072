#include "frontier/counter.hpp"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "frontier/planner.hpp"

namespace ktour::frontier {
namespace {

// What the cap leaves for tables, after what the process holds now, its threads' stacks, and small allocations.
std::uint64_t budget_under(std::uint64_t cap) {
  constexpr std::uint64_t kMargin = 3 << 20, kMarginEachThread = 128 << 10;
  const std::uint64_t margin = kMargin + cap / 128 + kMarginEachThread * tbb::this_task_arena::max_concurrency();
  const std::uint64_t taken = resident_bytes() + margin;
  return cap > taken ? cap - taken : 0;
}

}  // namespace

Counter::Counter(const Problem& problem, const FrontierOptions& options)
    : graph_(problem), isa_(options.isa ? *options.isa : active_isa()) {
  if (graph_.plain_count()) {
    result_.count = *graph_.plain_count();
    return;
  }
  const auto budget = static_cast<double>(budget_under(options.memory));
  plan_ = choose_plan(graph_, budget);
  if (options.second_order) plan_ = choose_other_plan(graph_, budget, plan_);
  result_.order = plan_.order.name;
  pending_.emplace_back();
}

double Counter::bytes_in_one_pass() const { return total_of(costs_of(Stages(graph_, plan_, {}))).bytes; }

FrontierForecast Counter::forecast(std::uint64_t memory) const {
  if (graph_.plain_count()) return {};
  const auto budget = static_cast<double>(budget_under(memory));
  const auto [cost, passes] = cost_within(graph_, plan_, budget);
  return {cost.seconds, cost.bytes, bytes_in_one_pass(), cost.states, passes, cost.bytes <= budget};
}

void Counter::refuse(std::uint64_t cap, double budget, double least_bytes) const {
  constexpr double kLeastOverhead = 16e6;
  const double overhead = std::max(static_cast<double>(cap) - budget, kLeastOverhead);
  const double least = least_bytes + overhead, whole = bytes_in_one_pass() + overhead;
  throw ResourceError(fmt::format(
      "the frontier's states do not fit in {} of memory: this count would need about {}{}. Raise --memory, or use "
      "--estimate for an estimate",
      in_bytes(static_cast<double>(cap)), in_bytes(least),
      whole > 1.5 * least ? fmt::format(" in many passes, or {} in one", in_bytes(whole)) : ""));
}

void Counter::open_workshop(const Control& control) {
  if (workshop_) return;
  const std::uint64_t budget = budget_under(control.memory);
  const double room = static_cast<double>(budget), least_bytes = cost_within(graph_, plan_, room).cost.bytes;
  // The forecast is rough, so it refuses only what is well out of reach. The rest is tried.
  if (least_bytes > 2 * room || budget < Pool::kHugePage) refuse(control.memory, room, least_bytes);
  workshop_.emplace(budget, bytes_in_one_pass(), isa_);
}

void Counter::begin_pass(PassState done_so_far) {
  pass_.emplace(*workshop_, Stages(graph_, plan_, pending_.back().quotas), std::move(done_so_far));
}

void Counter::finish_pass() {
  const PassState& done = pass_->state();
  result_.count += done.sum * pending_.back().copies * graph_.tours_per_cycle();
  result_.states += done.states;
  result_.most_states = std::max(result_.most_states, done.most_states);
  ++result_.passes;
  pass_.reset();
  pending_.pop_back();
  share_of_pass_ = 0;
}

void Counter::split_pass(const Control& control) {
  const std::size_t stage = pass_->state().stage;
  pass_.reset();
  share_of_pass_ = 0;
  const std::vector<Portion> parts = split(graph_, plan_, pending_.back(), stage);
  if (parts.empty()) {
    const auto budget = static_cast<double>(workshop_->pool.budget());
    refuse(control.memory, budget, 1.5 * std::max(budget, cost_within(graph_, plan_, 0).cost.bytes));
  }
  pending_.pop_back();
  pending_.insert(pending_.end(), parts.begin(), parts.end());
}

bool Counter::work(const Control& control, double seconds) {
  const Stopwatch stopwatch;
  const auto should_pause = [&](double share, bool is_first_worker) {
    if (is_first_worker) {
      share_of_pass_ = std::max(share_of_pass_, share);
      const bool in_passes = !pending_.back().quotas.empty();
      control.report({share_done(), std::nullopt, in_passes ? fmt::format("pass {}", result_.passes + 1) : ""});
    }
    return control.stop_requested() || stopwatch.seconds() >= seconds;
  };

  while (!pending_.empty()) {
    control.throw_if_stopped();
    open_workshop(control);
    if (!pass_) begin_pass({});
    try {
      if (!pass_->work(should_pause)) {
        control.throw_if_stopped();
        return false;
      }
      finish_pass();
    } catch (const OutOfRoom&) {
      split_pass(control);
    }
  }
  workshop_.reset();
  return true;
}

double Counter::share_done() const {
  double done = pending_.empty() ? 1 : 1 + pending_.back().share * share_of_pass_;
  for (const Portion& portion : pending_) done -= portion.share;
  return std::clamp(done, 0.0, 1.0);
}

}  // namespace ktour::frontier
