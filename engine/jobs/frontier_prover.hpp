// Lends the frontier method to the solver. On a narrow board it traces a tour, or counts that there is none.
#pragma once

#include "construct/solution.hpp"
#include "frontier/tracer.hpp"

namespace ktour {

// Turns the seconds of a frontier forecast into the effort of a search.
inline constexpr double kEffortPerSecond = 1e8;

// Nothing if the forecast passes a limit. On one thread its memory is the same in any pool, and it takes up no other
// task while it waits.
std::optional<FrontierResult> count_on_one_thread(const Problem& problem, double most_seconds, double most_bytes,
                                                  const Control& control);

class FrontierProver {
 public:
  // The problem must outlive it. It takes at most `room` bytes, and keeps under the cap.
  FrontierProver(const Problem& problem, std::uint64_t room, const Control& control)
      : problem_(problem), room_(room), control_(control.quiet()) {}

  // A Prover's turn.
  std::optional<Solution> operator()(search::Effort effort);

 private:
  std::optional<Solution> trace(search::Effort effort);

  const Problem& problem_;
  std::uint64_t room_;
  Control control_;
  Problem sequences_;  // the problem, with every form of a tour counted
  std::optional<FrontierTracer> tracer_;
  // It starts afresh each time, so it works only when the effort that it has been offered has doubled.
  search::Effort offered_ = 0, due_ = 10'000'000;
  bool is_of_use_ = true, has_counted_ = false;
};

}  // namespace ktour
