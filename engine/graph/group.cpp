#include "graph/group.hpp"

#include <algorithm>

namespace ktour {
namespace {

Permutation on_squares(const Board& board, Symmetry symmetry) {
  Permutation image = permutation_of(board, symmetry);
  for (const Square hole : board.holes()) image[hole] = hole;
  return image;
}

}  // namespace

Permutation permutation_of(const Board& board, Symmetry symmetry) {
  Permutation image(board.cells() + 1, board.cells());
  for (Square cell = 0; cell < board.cells(); ++cell) image[cell] = symmetry(board, cell);
  return image;
}

Group generated_by(const std::vector<Permutation>& generators) {
  Group group;
  for (std::vector<Permutation> found = generators; !found.empty();) {
    const Permutation element = std::move(found.back());
    found.pop_back();
    if (!group.insert(element).second) continue;
    for (const Permutation& generator : generators) {
      for (Vertex& image : found.emplace_back(element)) image = generator[image];
    }
  }
  return group;
}

Permutation conjugate(const Permutation& element, const Permutation& by) {
  Permutation moved(element.size());
  for (std::size_t id = 0; id < element.size(); ++id) moved[by[id]] = by[element[id]];
  return moved;
}

Group conjugate(const Group& group, const Permutation& by) {
  Group moved;
  for (const Permutation& element : group) moved.insert(conjugate(element, by));
  return moved;
}

SymmetryGroup::SymmetryGroup(const Problem& problem) : symmetries(symmetries_of(problem)) {
  const Board& board = problem.board;
  const Symmetry asked = problem.symmetry.value_or(Symmetry{});
  required = generated_by({on_squares(board, asked.keeps(board) ? asked : Symmetry{})});
  const auto keeps_tours = [&](Symmetry by) {
    return required.size() == 1 || conjugate(required, on_squares(board, by)) == required;
  };
  keeping_tours = std::stable_partition(symmetries.begin(), symmetries.end(), keeps_tours) - symmetries.begin();
  for (const Symmetry symmetry : symmetries) images.push_back(on_squares(board, symmetry));
}

}  // namespace ktour
