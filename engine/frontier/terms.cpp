#include "frontier/terms.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "board/features.hpp"
#include "frontier/count.hpp"

namespace ktour::frontier {
namespace {

// Burnside's sum for the tours that `wanted` or a conjugate of it keeps: for each subgroup, how many times the tours
// that it keeps count. Conjugate subgroups keep equally many tours, so the least stands for them all.
std::map<Group, int> burnside_weights(const Group& symmetries, const Group& wanted) {
  const std::set<Group> distinct = conjugates_of(wanted, symmetries);
  const std::vector<Group> conjugates(distinct.begin(), distinct.end());
  std::map<Group, int> weights;
  for (unsigned subset = 1; subset < 1U << conjugates.size(); ++subset) {
    for (const Permutation& symmetry : symmetries) {
      std::vector<Permutation> generators{symmetry};
      for (std::size_t i = 0; i < conjugates.size(); ++i) {
        if (((subset >> i) & 1) != 0) generators.insert(generators.end(), conjugates[i].begin(), conjugates[i].end());
      }
      weights[*conjugates_of(generated_by(generators), symmetries).begin()] += std::popcount(subset) % 2 == 1 ? 1 : -1;
    }
  }
  return weights;
}

}  // namespace

TermSum terms_of(const Problem& problem, bool by_start) {
  require_honoured(abilities::kFrontier, problem);
  if (problem.symmetry && !problem.symmetry->keeps(problem.board)) return {};
  const Graph graph = Graph::of_any_size(problem);
  const SymmetryGroup symmetries(problem);
  const Group& wanted = symmetries.required;
  TermSum sum;
  const auto add_terms = [&](const Problem& of, const Group& group, int weight, const std::vector<Square>& starts) {
    for (const CycleAction& action : actions_of(group, graph)) sum.terms.push_back({of, action, weight, starts});
  };
  if (problem.classes) {
    sum.divisor = static_cast<int>(symmetries.images.size());
    for (const auto& [group, weight] : burnside_weights(generated_by(symmetries.images), wanted)) {
      if (weight != 0) add_terms(problem, group, weight, {});
    }
    std::ranges::stable_sort(sum.terms, {}, [](const Term& term) { return term.action.group.size(); });
  } else if (!by_start || problem.counts_cycles()) {
    add_terms(problem, wanted, 1, {});
  } else {
    for (const Vertex start : graph.vertices()) {
      std::set<Square> orbit;
      for (const Permutation& image : symmetries.tour_images()) orbit.insert(image[start]);
      if (start != *orbit.begin()) continue;
      Problem from_there = problem;
      from_there.pin_start(start);
      add_terms(from_there, wanted, static_cast<int>(orbit.size()), {orbit.begin(), orbit.end()});
    }
  }
  return sum;
}

}  // namespace ktour::frontier
