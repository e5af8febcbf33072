#include "search/classes.hpp"

namespace ktour::search {
namespace {

// The other images turn one mirror into the other. So they give tours of the problem only if the tour has both
// mirrors, and with them the half turn.
std::size_t images_to_compare(const SearchContext& context, const Tour& tour) {
  const Problem& problem = context.problem;
  if (!problem.classes) return 1;
  const bool has_both = !context.other_images.empty() && is_symmetric(problem.board, tour, problem.closed, kHalfTurn);
  return context.images.size() + (has_both ? context.other_images.size() : 0);
}

Square image_of(const SearchContext& context, std::size_t symmetry, Square square) {
  const std::size_t own = context.images.size();
  return (symmetry < own ? context.images[symmetry] : context.other_images[symmetry - own])[square];
}

Form form_to_keep(const SearchContext& context, const Tour& tour) {
  const auto image = [&](std::size_t symmetry, Square square) { return image_of(context, symmetry, square); };
  return find_canonical_form(context.problem, tour, images_to_compare(context, tour), image);
}

}  // namespace

bool is_kept(const SearchContext& context, const Tour& tour) {
  return !context.problem.classes || form_to_keep(context, tour) == Form{};
}

Tour written_form(const SearchContext& context, Tour tour) {
  if (context.problem.classes && !context.other_images.empty()) take_canonical_form(context.problem, tour);
  return tour;
}

Tour searched_form(const SearchContext& context, const Tour& tour) {
  const Form form = form_to_keep(context, tour);
  const int length = context.problem.length();
  Tour least(length);
  for (int step = 0; step < length; ++step) {
    least[step] = image_of(context, form.symmetry, tour[(length + form.first + form.stride * step) % length]);
  }
  return least;
}

}  // namespace ktour::search
