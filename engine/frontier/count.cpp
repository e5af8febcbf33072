#include "frontier/count.hpp"

#include <algorithm>
#include <set>

#include "frontier/counter.hpp"

namespace ktour {

FrontierCount::FrontierCount(const Problem& problem, FrontierOptions options) : options_(options) {
  if (options.by_start) result_.by_start.resize(problem.board.cells());
  if (!options.by_start || problem.counts_cycles() || why_no_frontier(problem)) {
    parts_.push_back({problem, {}});
  } else {
    const Graph graph(problem);
    for (const Vertex start : graph.vertices()) {
      std::set<Square> orbit;
      for (const Permutation& image : graph.automorphisms()) orbit.insert(image[start]);
      if (start != *orbit.begin()) continue;
      parts_.push_back({problem, {orbit.begin(), orbit.end()}});
      parts_.back().problem.pin_start(start);
    }
  }
  begin_part();
}

FrontierCount::FrontierCount(FrontierCount&&) noexcept = default;
FrontierCount& FrontierCount::operator=(FrontierCount&&) noexcept = default;
FrontierCount::~FrontierCount() = default;

// Parts that need no sweep are finished on the way.
void FrontierCount::begin_part() {
  for (; parts_done_ < parts_.size(); finish_part()) {
    counter_ = std::make_unique<frontier::ProblemCounter>(parts_[parts_done_].problem, options_);
    if (result_.order.empty()) result_.order = counter_->result().order;
    if (counter_->share_done() < 1) return;
  }
}

void FrontierCount::finish_part() {
  const CountPart& part = parts_[parts_done_++];
  const FrontierResult& done = counter_->result();
  result_.count += done.count * std::max<std::size_t>(1, part.starts.size());
  for (const Square start : part.starts) result_.by_start[start] = done.count;
  // From any of its squares, a cycle runs in two directions.
  for (Square cell = 0; part.starts.empty() && cell < std::ssize(result_.by_start); ++cell) {
    if (!part.problem.board.is_hole(cell)) result_.by_start[cell] = 2 * done.count;
  }
  result_.states += done.states;
  result_.most_states = std::max(result_.most_states, done.most_states);
  result_.passes += done.passes;
  counter_.reset();
}

FrontierForecast FrontierCount::forecast(std::uint64_t memory) const {
  if (!counter_) return {};
  FrontierForecast forecast = counter_->forecast({.memory = memory, .host_bytes = options_.host_bytes});
  forecast.seconds *= static_cast<double>(parts_.size());
  return forecast;
}

bool FrontierCount::work(const Control& control, double seconds) {
  Control for_part = control;
  for_part.on_progress = [&](const Progress& progress) {
    control.report({share_done(), std::nullopt, progress.phase});
  };
  const Stopwatch stopwatch;
  while (counter_) {
    if (!counter_->work(for_part, seconds - stopwatch.seconds())) return false;
    finish_part();
    begin_part();
  }
  return true;
}

double FrontierCount::share_done() const {
  if (!counter_) return 1;
  return (static_cast<double>(parts_done_) + counter_->share_done()) / static_cast<double>(parts_.size());
}

}  // namespace ktour
