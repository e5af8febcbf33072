#include "search/classes.hpp"

#include <algorithm>

namespace ktour::search {
namespace {

// Whether the image of the tour, read from step `from` in `direction` and around its end, comes before the tour.
bool reads_less(const Tour& tour, const std::vector<Square>& image, int from, int direction) {
  const int length = static_cast<int>(tour.size());
  for (int step = 0, at = from; step < length; ++step, at += direction) {
    at = at < 0 ? length - 1 : at == length ? 0 : at;
    if (image[tour[at]] != tour[step]) return image[tour[at]] < tour[step];
  }
  return false;
}

}  // namespace

bool is_kept(const Terrain& terrain, const Tour& tour) {
  if (!terrain.problem.classes) return true;
  return std::ranges::none_of(terrain.images, [&](const std::vector<Square>& image) {
    int forward_from = 0, backward_from = static_cast<int>(tour.size()) - 1;
    if (terrain.problem.closed) {
      const auto opens = [&](Square square) { return image[square] == tour.front(); };
      forward_from = backward_from = static_cast<int>(std::ranges::find_if(tour, opens) - tour.begin());
    }
    return reads_less(tour, image, forward_from, 1) || reads_less(tour, image, backward_from, -1);
  });
}

}  // namespace ktour::search
