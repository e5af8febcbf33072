#include "search/classes.hpp"

namespace ktour::search {

bool is_kept(const SearchContext& context, const Tour& tour) {
  const std::vector<Permutation>& images = context.graph.automorphisms();
  const auto image = [&](std::size_t symmetry, Square square) { return images[symmetry][square]; };
  return !context.problem.classes || find_canonical_form(context.problem, tour, images.size(), image) == Form{};
}

}  // namespace ktour::search
