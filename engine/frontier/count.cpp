#include "frontier/count.hpp"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>

#include "frontier/count_state.hpp"
#include "frontier/planner.hpp"

namespace ktour {

using namespace frontier;

namespace {

// What the cap leaves for tables, after what the process holds now, its threads' stacks, and small allocations.
std::uint64_t budget_under(std::uint64_t cap) {
  constexpr std::uint64_t kMargin = 3 << 20, kMarginEachThread = 128 << 10;
  const std::uint64_t taken = resident_bytes() + kMargin + kMarginEachThread * tbb::this_task_arena::max_concurrency();
  return cap > taken ? cap - taken : 0;
}

}  // namespace

std::optional<std::string> why_no_frontier(const Problem& problem) { return why_no_graph(problem); }

FrontierCount::State::State(const Problem& problem, FrontierOptions options)
    : graph(problem), isa(options.isa ? *options.isa : active_isa()) {
  if (graph.plain_count()) {
    result = {*graph.plain_count(), "none needed"};
    return;
  }
  const auto budget = static_cast<double>(budget_under(options.memory));
  plan = choose_plan(graph, budget);
  if (options.second_order) plan = choose_other_plan(graph, budget, plan);
  result.order = plan.order.name;
  pending.emplace_back();
}

void FrontierCount::State::refuse(std::uint64_t cap, double budget, double least_bytes) const {
  constexpr double kLeastOverhead = 16e6;
  const double overhead = std::max(static_cast<double>(cap) - budget, kLeastOverhead);
  const double least = least_bytes + overhead, whole = total_of(costs_of(Stages(graph, plan, {}))).bytes + overhead;
  throw ResourceError(fmt::format(
      "the frontier's states do not fit in {} of memory: this count would need about {}{}. Raise --memory, or use "
      "--estimate for an estimate",
      in_bytes(static_cast<double>(cap)), in_bytes(least),
      whole > 1.5 * least ? fmt::format(" in many passes, or {} in one", in_bytes(whole)) : ""));
}

void FrontierCount::State::open_workshop(const Control& control) {
  if (workshop) return;
  const std::uint64_t budget = budget_under(control.memory);
  const double room = static_cast<double>(budget), least_bytes = cost_within(graph, plan, room).cost.bytes;
  // The forecast is rough, so it refuses only what is far out of reach. The rest is tried.
  if (least_bytes > 3 * room || budget < Pool::kHugePage) refuse(control.memory, room, least_bytes);
  workshop.emplace(budget, total_of(costs_of(Stages(graph, plan, {}))).bytes, isa);
}

void FrontierCount::State::begin_pass(PassState done_so_far) {
  pass.emplace(*workshop, Stages(graph, plan, pending.back().quotas), std::move(done_so_far));
}

void FrontierCount::State::finish_pass() {
  const PassState& done = pass->state();
  result.count += done.sum * pending.back().copies * graph.tours_per_cycle();
  result.states += done.states;
  result.most_states = std::max(result.most_states, done.most_states);
  ++result.passes;
  pass.reset();
  pending.pop_back();
  share_of_pass = 0;
}

void FrontierCount::State::split_pass(const Control& control) {
  const std::size_t stage = pass->state().stage;
  pass.reset();
  share_of_pass = 0;
  const std::vector<Portion> parts = split(graph, plan, pending.back(), stage);
  if (parts.empty()) {
    const auto budget = static_cast<double>(workshop->pool.budget());
    refuse(control.memory, budget, 1.5 * std::max(budget, cost_within(graph, plan, 0).cost.bytes));
  }
  pending.pop_back();
  pending.insert(pending.end(), parts.begin(), parts.end());
}

FrontierCount::FrontierCount(const Problem& problem, FrontierOptions options)
    : state_(std::make_unique<State>(problem, options)) {}
FrontierCount::FrontierCount(FrontierCount&&) noexcept = default;
FrontierCount& FrontierCount::operator=(FrontierCount&&) noexcept = default;
FrontierCount::~FrontierCount() = default;

FrontierForecast FrontierCount::forecast(std::uint64_t memory) const {
  if (state_->graph.plain_count()) return {};
  const auto budget = static_cast<double>(budget_under(memory));
  const auto [cost, passes] = cost_within(state_->graph, state_->plan, budget);
  return {cost.seconds, cost.bytes, cost.states, passes, cost.bytes <= budget};
}

bool FrontierCount::work(const Control& control, double seconds) {
  State& state = *state_;
  const auto began = std::chrono::steady_clock::now();
  const auto should_pause = [&](double share, bool is_first_worker) {
    if (is_first_worker) {
      state.share_of_pass = share;
      const bool in_passes = !state.pending.back().quotas.empty();
      control.report({share_done(), std::nullopt, in_passes ? fmt::format("pass {}", state.result.passes + 1) : ""});
    }
    return control.stop_requested() ||
           std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() >= seconds;
  };

  while (!state.pending.empty()) {
    control.throw_if_stopped();
    state.open_workshop(control);
    if (!state.pass) state.begin_pass({});
    try {
      if (!state.pass->work(should_pause)) {
        control.throw_if_stopped();
        return false;
      }
      state.finish_pass();
    } catch (const OutOfRoom&) {
      state.split_pass(control);
    }
  }
  state.workshop.reset();
  return true;
}

double FrontierCount::share_done() const {
  const std::vector<Portion>& pending = state_->pending;
  double done = pending.empty() ? 1 : 1 + pending.back().share * state_->share_of_pass;
  for (const Portion& portion : pending) done -= portion.share;
  return std::clamp(done, 0.0, 1.0);
}

const FrontierResult& FrontierCount::result() const { return state_->result; }

FrontierResult count_by_frontier(const Problem& problem, const Control& control, FrontierOptions options) {
  options.memory = std::min(options.memory, control.memory);
  FrontierCount count(problem, options);
  count.work(control);
  return count.result();
}

}  // namespace ktour
