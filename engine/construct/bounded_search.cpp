#include "construct/bounded_search.hpp"

namespace ktour::construct {

std::optional<Solution> search_for_one(const Problem& problem, std::uint64_t seed, std::uint64_t steps,
                                       WorkMeter& meter) {
  const search::SearchContext context(search::subproblem(problem, {}), seed);
  meter.spend(100 * problem.board.cells());
  search::Walk walk(context, problem.length(), search::ByWarnsdorff());
  const std::size_t starts = context.starts.size();
  for (std::size_t i = 0; i < starts; ++i) {
    for (walk.restart_under({&context.starts[(i + seed % starts) % starts], 1}); !walk.ended();) {
      const std::uint64_t before = walk.nodes();
      const bool has_arrived = walk.step();
      if (walk.nodes() > steps) return std::nullopt;
      if (walk.nodes() > before) meter.spend(20 * context.words);
      if (has_arrived) return Solution{walk.path()};
    }
  }
  return Solution::exhausted();
}

}  // namespace ktour::construct
