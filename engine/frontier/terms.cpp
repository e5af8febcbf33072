#include "frontier/terms.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "board/features.hpp"
#include "frontier/count.hpp"

namespace ktour::frontier {
namespace {

// It fixes the holes and the hub, so two symmetries that move the squares alike are equal.
Permutation on_hub_graph(const Board& board, Symmetry symmetry) {
  Permutation image = permutation_of(board, symmetry);
  for (const Square hole : board.holes()) image[hole] = hole;
  image.push_back(board.cells());
  return image;
}

// For each group, how many times the tours that it keeps count in Burnside's sum over the symmetries. The tours in
// question are those that `wanted` or a conjugate of it keeps. Conjugate groups keep equally many, so they are merged.
std::map<Group, int> burnside_weights(const Group& symmetries, const Group& wanted) {
  const auto conjugates_of = [&](const Group& group) {
    std::set<Group> conjugates;
    for (const Permutation& by : symmetries) conjugates.insert(conjugate(group, by));
    return std::vector(conjugates.begin(), conjugates.end());
  };
  const std::vector<Group> conjugates = conjugates_of(wanted);
  std::map<Group, int> weights;
  for (unsigned subset = 1; subset < 1U << conjugates.size(); ++subset) {
    for (const Permutation& symmetry : symmetries) {
      std::vector<Permutation> generators{symmetry};
      for (std::size_t i = 0; i < conjugates.size(); ++i) {
        if (((subset >> i) & 1) != 0) generators.insert(generators.end(), conjugates[i].begin(), conjugates[i].end());
      }
      weights[conjugates_of(generated_by(generators)).front()] += std::popcount(subset) % 2 == 1 ? 1 : -1;
    }
  }
  return weights;
}

}  // namespace

TermSum terms_of(const Problem& problem, bool by_start) {
  require_honoured(abilities::kFrontier, problem);
  const Board& board = problem.board;
  if (problem.symmetry && !problem.symmetry->keeps(board)) return {};
  const Group wanted = generated_by({on_hub_graph(board, problem.symmetry.value_or(Symmetry{}))});
  if (wanted.size() == 1 && !problem.classes && !by_start) return {{{problem, {wanted}}}};

  const Graph graph(problem);
  Group symmetries;
  for (const Symmetry symmetry : symmetries_of(problem)) symmetries.insert(on_hub_graph(board, symmetry));
  TermSum sum;
  const auto add_terms = [&](const Problem& of, const Group& group, int weight, const std::vector<Square>& starts) {
    for (const CycleAction& action : actions_of(group, graph)) sum.terms.push_back({of, action, weight, starts});
  };
  if (problem.classes) {
    sum.divisor = static_cast<int>(symmetries.size());
    for (const auto& [group, weight] : burnside_weights(symmetries, wanted)) {
      if (weight != 0) add_terms(problem, group, weight, {});
    }
    std::ranges::stable_sort(sum.terms, {}, [](const Term& term) { return term.action.group.size(); });
  } else if (!by_start || problem.counts_cycles()) {
    add_terms(problem, wanted, 1, {});
  } else {
    std::erase_if(symmetries, [&](const Permutation& by) { return conjugate(wanted, by) != wanted; });
    for (const Vertex start : graph.vertices()) {
      std::set<Square> orbit;
      for (const Permutation& image : symmetries) orbit.insert(image[start]);
      if (start != *orbit.begin()) continue;
      Problem from_there = problem;
      from_there.pin_start(start);
      add_terms(from_there, wanted, static_cast<int>(orbit.size()), {orbit.begin(), orbit.end()});
    }
  }
  return sum;
}

}  // namespace ktour::frontier
