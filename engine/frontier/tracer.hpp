// Finds one tour along the frontier method's order of the edges.
//
// It takes or leaves each edge in turn, depth first. What is left to do depends only on how the paths so far pair up
// their ends, so a pairing that has failed once is never tried again. That takes no more steps than the count has
// states, and far fewer where tours are many. Pairings are known only by their hashes, so a failure proves nothing.
#pragma once

#include <set>

#include "frontier/count.hpp"

namespace ktour {

// The frontier's width in an order that takes no planning. The frontier method must honour the problem.
int rough_width(const Problem& problem);

class FrontierTracer {
 public:
  // The frontier method must honour the problem. Throws ResourceError if the board is too wide.
  explicit FrontierTracer(const Problem& problem);
  ~FrontierTracer();

  // Of a count in one pass: only `seconds` and `bytes`.
  const FrontierForecast& forecast() const { return forecast_; }

  // Moves that can be forbidden, and then leave a tour and hardly another move. Nothing if it finds no tour among so
  // many states, each of which takes about 40 bytes.
  std::optional<std::set<Edge>> spare_moves(std::uint64_t most_states, const Control& control) const;

 private:
  struct TracedTerm;

  const Problem& problem_;
  std::vector<TracedTerm> terms_;
  FrontierForecast forecast_;
};

}  // namespace ktour
