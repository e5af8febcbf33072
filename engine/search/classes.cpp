#include "search/classes.hpp"

namespace ktour::search {
namespace {

// A symmetry that swaps the two mirrors gives a tour of the problem only if the tour has both, and so the half turn.
Form form_to_keep(const SearchContext& context, const Tour& tour) {
  const Problem& problem = context.problem;
  const SymmetryGroup& group = context.group;
  std::size_t images = problem.classes ? group.images.size() : 1;
  if (images > group.keeping_tours && !is_symmetric(problem.board, tour, problem.closed, kHalfTurn)) {
    images = group.keeping_tours;
  }
  const auto image = [&](std::size_t symmetry, Square square) { return group.images[symmetry][square]; };
  return find_canonical_form(problem, tour, images, image);
}

}  // namespace

bool is_kept(const SearchContext& context, const Tour& tour) {
  return !context.problem.classes || form_to_keep(context, tour) == Form{};
}

Tour written_form(const SearchContext& context, Tour tour) {
  const SymmetryGroup& group = context.group;
  if (context.problem.classes && group.keeping_tours < group.images.size()) take_canonical_form(context.problem, tour);
  return tour;
}

Tour searched_form(const SearchContext& context, const Tour& tour) {
  const Form form = form_to_keep(context, tour);
  const int length = context.problem.length();
  Tour least(length);
  for (int step = 0; step < length; ++step) {
    least[step] = context.group.images[form.symmetry][tour[(length + form.first + form.stride * step) % length]];
  }
  return least;
}

}  // namespace ktour::search
