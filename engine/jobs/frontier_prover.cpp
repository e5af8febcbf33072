#include "jobs/frontier_prover.hpp"

#include <tbb/task_arena.h>

#include "base/headroom.hpp"
#include "board/features.hpp"
#include "construct/construct.hpp"
#include "graph/graph.hpp"

namespace ktour {

std::optional<FrontierResult> count_on_one_thread(const Problem& problem, double most_seconds, double most_bytes,
                                                  const Control& control) {
  return tbb::task_arena(1).execute([&]() -> std::optional<FrontierResult> {
    FrontierCount count(problem);
    const FrontierForecast forecast = count.forecast(UINT64_MAX);
    if (forecast.seconds > most_seconds || forecast.bytes > most_bytes) return std::nullopt;
    count.work(control);
    return count.result();
  });
}

std::optional<Solution> FrontierProver::trace(search::Effort effort) {
  constexpr std::uint64_t kEffortEachState = 20, kBytesEachState = 64, kMostStates = 1 << 23;
  const std::uint64_t states = std::min({effort / kEffortEachState, room_ / kBytesEachState, kMostStates});
  const std::optional<std::set<Edge>> spare = tracer_->spare_moves(states, control_);
  if (!spare) return std::nullopt;
  Problem narrowed = sequences_;
  narrowed.forbidden.insert(spare->begin(), spare->end());
  Tour tour = try_to_solve(narrowed, 0, effort, room_, control_).tour;
  return tour.empty() ? std::nullopt : std::optional(Solution{std::move(tour)});
}

std::optional<Solution> FrontierProver::operator()(search::Effort effort) {
  constexpr double kMemoryMargin = 3;
  if ((offered_ += effort) < due_ || !is_of_use_) return std::nullopt;
  due_ = 2 * offered_;
  try {
    if (!tracer_) {
      is_of_use_ = honours(abilities::kFrontier, problem_) && problem_.board.cells() <= Graph::kMostCells;
      if (!is_of_use_) return std::nullopt;
      room_ = std::min(room_, room_under(control_));
      sequences_ = search::subproblem(problem_, {});
      tracer_.emplace(sequences_);
    }
    const FrontierForecast& forecast = tracer_->forecast();
    if (auto solution = trace(offered_ / 4)) return solution;
    if (!has_counted_ && forecast.seconds * kEffortPerSecond <= static_cast<double>(offered_) &&
        kMemoryMargin * forecast.bytes <= static_cast<double>(room_)) {
      has_counted_ = true;
      if (count_on_one_thread(sequences_, INFINITY, INFINITY, control_).value().count == 0)
        return Solution::exhausted();
    }
  } catch (const ResourceError&) {
    is_of_use_ = false;  // the board is too wide
  }
  return std::nullopt;
}

}  // namespace ktour
