#include "frontier/count.hpp"

#include <algorithm>
#include <set>

#include "frontier/count_state.hpp"

namespace ktour {
namespace {

// The squares where a tour may start, in sets that the problem's symmetries map onto each other.
std::set<std::set<Square>> classes_of_starts(const Problem& problem) {
  const std::vector<Symmetry> symmetries = symmetries_of(problem);
  std::set<std::set<Square>> classes;
  for (Square cell = 0; cell < problem.board.cells(); ++cell) {
    if (problem.board.is_hole(cell)) continue;
    std::set<Square> images;
    for (const Symmetry symmetry : symmetries) images.insert(symmetry(problem.board, cell));
    classes.insert(images);
  }
  return classes;
}

}  // namespace

std::optional<std::string> why_no_frontier(const Problem& problem) { return frontier::why_no_graph(problem); }

// Parts whose answer is plain are finished on the way.
void FrontierCount::State::begin_part() {
  while (parts_done < parts.size()) {
    counter.emplace(parts[parts_done].problem, options);
    if (result.order.empty()) result.order = counter->result().order;
    if (counter->share_done() < 1) return;
    finish_part();
  }
  counter.reset();
}

void FrontierCount::State::finish_part() {
  const Part& part = parts[parts_done++];
  const FrontierResult& done = counter->result();
  result.count += done.count * std::max<std::size_t>(1, part.starts.size());
  for (const Square start : part.starts) result.by_start[start] = done.count;
  // From any of its squares, a cycle runs in two directions.
  for (Square cell = 0; part.starts.empty() && cell < std::ssize(result.by_start); ++cell) {
    if (!part.problem.board.is_hole(cell)) result.by_start[cell] = 2 * done.count;
  }
  result.states += done.states;
  result.most_states = std::max(result.most_states, done.most_states);
  result.passes += done.passes;
}

FrontierCount::FrontierCount(const Problem& problem, FrontierOptions options) : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.options = options;
  if (const auto reason = why_no_frontier(problem)) throw InputError(*reason + "; use --method search");
  if (options.by_start) state.result.by_start.resize(problem.board.cells());
  if (!options.by_start || problem.counts_cycles()) {
    state.parts.push_back({problem, {}});
  } else {
    for (const std::set<Square>& starts : classes_of_starts(problem)) {
      Problem from_there = problem;
      from_there.pin_start(*starts.begin());
      state.parts.push_back({from_there, {starts.begin(), starts.end()}});
    }
  }
  state.begin_part();
}

FrontierCount::FrontierCount(FrontierCount&&) noexcept = default;
FrontierCount& FrontierCount::operator=(FrontierCount&&) noexcept = default;
FrontierCount::~FrontierCount() = default;

FrontierForecast FrontierCount::forecast(std::uint64_t memory) const {
  if (!state_->counter) return {};
  FrontierForecast forecast = state_->counter->forecast(memory);
  forecast.seconds *= static_cast<double>(state_->parts.size());
  return forecast;
}

bool FrontierCount::work(const Control& control, double seconds) {
  State& state = *state_;
  Control for_part = control;
  for_part.on_progress = [&](const Progress& progress) {
    control.report({share_done(), std::nullopt, progress.phase});
  };
  const Stopwatch stopwatch;
  while (state.counter) {
    if (!state.counter->work(for_part, seconds - stopwatch.seconds())) return false;
    state.finish_part();
    state.begin_part();
  }
  return true;
}

bool FrontierCount::complete() const { return !state_->counter; }

double FrontierCount::share_done() const {
  const State& state = *state_;
  if (!state.counter) return 1;
  return (static_cast<double>(state.parts_done) + state.counter->share_done()) /
         static_cast<double>(state.parts.size());
}

const FrontierResult& FrontierCount::result() const { return state_->result; }

}  // namespace ktour
