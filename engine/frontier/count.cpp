#include "frontier/count.hpp"

#include <algorithm>

#include "base/headroom.hpp"
#include "frontier/counter.hpp"
#include "frontier/plan/planner.hpp"
#include "frontier/plan/tree_planner.hpp"

namespace ktour {

using frontier::HubGraph;
using frontier::Term;
using frontier::TermWork;

FrontierForecast& FrontierForecast::operator+=(const FrontierForecast& next) {
  return *this = {seconds + next.seconds, std::max(bytes, next.bytes), std::max(states, next.states),
                  fits && next.fits};
}

FrontierCount::FrontierCount(const Problem& problem, FrontierOptions options) : options_(std::move(options)) {
  if (options_.by_start) result_.by_start.resize(problem.board.cells());
  const frontier::TermSum sum = frontier::terms_of(problem, options_.by_start);
  divisor_ = sum.divisor;
  for (const Term& term : sum.terms) terms_.push_back({term});
  if (options_.slices > 0) {
    if (options_.deal.empty()) options_.deal = frontier::deal_out(sum.terms, options_.slices);
    std::vector<TermWork> work = frontier::work_of_slice(sum.terms, options_.deal, options_.slice);
    for (std::size_t i = 0; i < work.size(); ++i) terms_[i].work = std::move(work[i]);
  }
  ledger_.emplace(sum.terms, options_.deal);
  if (terms_.size() > 1 || options_.slices > 0) set_shares();
  begin_term();
}

FrontierCount::FrontierCount(FrontierCount&&) noexcept = default;
FrontierCount& FrontierCount::operator=(FrontierCount&&) noexcept = default;
FrontierCount::~FrontierCount() = default;

double FrontierCount::budget_under(std::uint64_t memory) const {
  return std::max(1.0, spare_bytes({.memory = memory, .host_bytes = options_.host_bytes}));
}

void FrontierCount::plan(PlannedTerm& planned, const HubGraph& graph) const {
  if (planned.work) return;
  planned.work = TermWork{{}, {frontier::PassSubtree()}};
  if (graph.plain_count()) return;
  const double budget = budget_under(options_.memory);
  std::vector<frontier::SweepPlan> plans = frontier::one_pass_plans(graph, budget);
  if (options_.second_order) plans = frontier::one_pass_plans(graph, budget, &plans.front());
  // An order without a mirror has two halves to arrange, and repays a far longer search.
  const double most_seconds = options_.second_order ? 60 : frontier::kUsualPlanningSeconds;
  planned.work->plan =
      frontier::plan_for_tree(graph, plans, {budget / frontier::kUsualBytesPerForecast}, 1, most_seconds);
}

// Sets each term's share of the time. A count by start plans only its first term now, and takes the others to be alike.
void FrontierCount::set_shares() {
  constexpr double kLeastSeconds = 1e-9;
  double seconds = 0, total = 0;
  for (PlannedTerm& planned : terms_) {
    if (planned.work || planned.term.starts.empty() || seconds == 0) {
      const HubGraph graph = planned.term.graph();
      plan(planned, graph);
      seconds = frontier::forecast_of(graph, *planned.work, budget_under(options_.memory)).seconds;
    }
    total += planned.share = seconds + kLeastSeconds;
  }
  for (PlannedTerm& planned : terms_) planned.share = frontier::as_share(planned.share / total);
}

void FrontierCount::open_counter() {
  PlannedTerm& planned = terms_[terms_done_];
  HubGraph graph = planned.term.graph();
  plan(planned, graph);
  counter_ = std::make_unique<frontier::TermCounter>(std::move(graph), *planned.work,
                                                     options_.isa ? *options_.isa : active_isa());
}

// Goes on to the next term that needs a sweep, and finishes any before it that need none.
void FrontierCount::begin_term() {
  for (; terms_done_ < terms_.size(); finish_term()) {
    open_counter();
    if (result_.order.empty()) result_.order = counter_->result().order;
    if (!counter_->complete()) return;
  }
}

void FrontierCount::finish_term() {
  const Term& term = terms_[terms_done_++].term;
  const FrontierResult& done = counter_->result();
  result_.count += done.count * term.weight;
  for (const Square start : term.starts) result_.by_start[start] += done.count;
  // From any of its squares, a cycle runs in two directions.
  for (Square cell = 0; term.starts.empty() && cell < std::ssize(result_.by_start); ++cell) {
    if (!term.problem.board.is_hole(cell)) result_.by_start[cell] += 2 * done.count;
  }
  result_.states += done.states;
  result_.most_states = std::max(result_.most_states, done.most_states);
  result_.passes += done.passes;
  result_.pieces += done.pieces;
  counter_.reset();
}

FrontierResult FrontierCount::result() const {
  if (const std::uint64_t owed = ledger_->pieces(options_.slice, terms_done_); result_.pieces != owed) {
    throw ResourceError(fmt::format("{} of {} were counted: this is a fault in ktour or in the machine", result_.pieces,
                                    counted(owed, "piece")));
  }
  FrontierResult result = result_;
  result.divisor = divisor_;
  result.remainder = static_cast<int>(mpz_fdiv_q_ui(result.count.get_mpz_t(), result_.count.get_mpz_t(), divisor_));
  if (complete() && options_.slices == 0 && result.remainder != 0) {
    throw ResourceError("the classes come to no whole number: this is a fault in ktour or in the machine");
  }
  return result;
}

FrontierForecast FrontierCount::forecast(std::uint64_t memory) const {
  FrontierForecast total, each;
  for (const PlannedTerm& planned : std::span(terms_).subspan(terms_done_)) {
    if (std::optional<TermWork> work = planned.work) {
      each = frontier::forecast_of(planned.term.graph(), *work, budget_under(memory));
    }
    total += each;
  }
  return total;
}

bool FrontierCount::work(const Control& control, double seconds) {
  Control for_term = control;
  for_term.on_progress = [&](const Progress& progress) {
    control.report({share_done(), std::nullopt, progress.phase});
  };
  const Stopwatch stopwatch;
  while (counter_) {
    if (!counter_->work(for_term, seconds - stopwatch.seconds())) return false;
    finish_term();
    begin_term();
  }
  return true;
}

double FrontierCount::share_done() const {
  if (!counter_) return 1;
  double share = terms_[terms_done_].share * counter_->share_done();
  for (const PlannedTerm& planned : std::span(terms_).first(terms_done_)) share += planned.share;
  return share;
}

}  // namespace ktour
