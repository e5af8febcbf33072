// Sweeps have a far smaller variance than paths, but do not know at which step a square is visited: they can meet
// clues only by chance, and Warnsdorff's rule not at all. So with clues a trial decides.
#include "estimate/estimate.hpp"

#include "estimate/path_prober.hpp"
#include "estimate/sweep_prober.hpp"

namespace ktour {

Estimate estimate_tours(const Problem& problem, std::uint64_t seed, double seconds, const Control& control) {
  require_searchable(problem.board);
  if (problem.strict_warnsdorff || problem.length() == 1 || find_obstacle(problem)) {
    return estimate_count(problem, seed, seconds, control);
  }
  const auto [sweep, degrees] = sampling::narrowest_sweep(problem);
  if (!degrees.possible) return estimate_count(problem, seed, seconds, control);
  const sampling::SweepProber sweeps(problem, sweep, degrees);
  if (!problem.has_inner_clues()) return estimate_with(std::array<const Prober*, 1>{&sweeps}, seed, seconds, control);
  const PathProber paths(problem);
  return estimate_with(std::array<const Prober*, 2>{&paths, &sweeps}, seed, seconds, control);
}

}  // namespace ktour
