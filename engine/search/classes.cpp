#include "search/classes.hpp"

namespace ktour::search {

bool is_kept(const Terrain& terrain, const Tour& tour) {
  const auto image = [&](std::size_t symmetry, Square square) { return terrain.images[symmetry][square]; };
  return !terrain.problem.classes || find_least_form(terrain.problem, tour, terrain.images.size(), image) == Form{};
}

}  // namespace ktour::search
