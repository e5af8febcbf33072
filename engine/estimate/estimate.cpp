// Sweeps have a far smaller variance than paths, but do not know at which step a square is visited. They meet clues
// only by chance, and Warnsdorff's rule and symmetry not at all. So with clues, a trial picks one of the two.
// They also need two colours and few moves from a square.
#include "estimate/estimate.hpp"

#include "board/features.hpp"
#include "estimate/path_filter.hpp"
#include "estimate/sweep_filter.hpp"

namespace ktour {

constexpr Abilities kSweepFilter{"a sweep",
                                 abilities::kBasics | abilities::kConventions |
                                     Features{Feature::graph, Feature::piece, Feature::wrap, Feature::clues}};

Estimate estimate_tours(const Problem& problem, std::uint64_t seed, double seconds, const Control& control) {
  require_searchable(problem.board);
  if (!honours(kSweepFilter, problem) || problem.length() == 1 || find_obstacle(problem) ||
      sampling::why_no_sweep(problem.board)) {
    return estimate_by_paths(problem, seed, seconds, control);
  }
  const auto [sweep, degrees] = sampling::narrowest_sweep(problem);
  if (!degrees.possible) return estimate_by_paths(problem, seed, seconds, control);
  const sampling::SweepFilter sweeps(problem, sweep, degrees);
  if (!problem.has_inner_clues()) return estimate_with({&sweeps}, seed, seconds, control);
  const PathFilter paths(problem);
  return estimate_with({&paths, &sweeps}, seed, seconds, control);
}

Estimate estimate_by_paths(const Problem& problem, std::uint64_t seed, double seconds, const Control& control) {
  if (find_obstacle(problem)) return {};
  const PathFilter paths(problem);
  return estimate_with({&paths}, seed, seconds, control);
}

}  // namespace ktour
