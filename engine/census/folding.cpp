#include "census/folding.hpp"

namespace ktour::census {
namespace {

using join::LabelSet;

// A window, and the set of its images that lie in the second half.
std::pair<std::vector<Edge>, WindowSet> largest_window(const Board& board, std::span<const Symmetry> symmetries,
                                                       const std::array<std::vector<Edge>, 2>& moves) {
  if (symmetries.size() == 1) return {};
  std::map<WindowSet, std::vector<Edge>> windows{{0, {}}};
  for (const Edge& move : moves[0]) {
    WindowSet in_second = 0;
    for (std::size_t i = 0; i < symmetries.size(); ++i)
      in_second |= static_cast<WindowSet>(std::ranges::count(moves[1], symmetries[i](board, move)) << i);
    windows[in_second].push_back(move);
  }
  const auto largest = std::ranges::max_element(windows, {}, [](const auto& window) { return window.second.size(); });
  return {largest->second, largest->first};
}

// products[i][j] is symmetry i after symmetry j.
std::vector<std::vector<int>> products_of(const Board& board, std::span<const Symmetry> symmetries,
                                          std::span<const Square> squares) {
  std::vector<std::vector<int>> products;
  for (const Symmetry second : symmetries) {
    products.emplace_back();
    for (const Symmetry first : symmetries) {
      const auto is_product = [&](Symmetry both) {
        return std::ranges::all_of(squares, [&](Square square) {
          return square == TourBatch::kUnused || both(board, square) == second(board, first(board, square));
        });
      };
      products.back().push_back(static_cast<int>(std::ranges::find_if(symmetries, is_product) - symmetries.begin()));
    }
  }
  return products;
}

template <class Set, class Images>
Set image_of_set(Set set, const Images& images) {
  Set image = 0;
  for (LabelSet rest = set; rest != 0; rest = join::without_least(rest))
    image |= static_cast<Set>(join::only(images[join::least(rest)]));
  return image;
}

// The size of the orbit of the ties if they are its least set that holds the first window, and else 0.
std::uint8_t weight_of(WindowSet ties, const std::vector<std::vector<int>>& products) {
  std::set<WindowSet> orbit;
  for (const std::vector<int>& symmetry : products) orbit.insert(image_of_set(ties, symmetry));
  const auto least = std::ranges::find_if(orbit, [](WindowSet set) { return set % 2 == 1; });
  return least != orbit.end() && *least == ties ? static_cast<std::uint8_t>(orbit.size()) : 0;
}

}  // namespace

std::map<Edge, std::uint64_t> fold_ends(const Problem& problem, std::span<const Edge> end_pairs) {
  const std::vector<Symmetry> symmetries = symmetries_of(problem);
  std::map<Edge, Edge> first_alike;  // by the least image
  std::map<Edge, std::uint64_t> weights;
  for (const Edge& ends : end_pairs) {
    Edge least = ends;
    for (const Symmetry symmetry : symmetries) least = std::min(least, symmetry(problem.board, ends));
    ++weights[first_alike.try_emplace(least, ends).first->second];
  }
  return weights;
}

Folding::Folding(const Board& board, std::span<const Symmetry> symmetries, const join::Remainder& remainder,
                 const std::array<std::vector<Edge>, 2>& moves) {
  const std::vector<Square>& squares = remainder.squares();
  const auto [window, in_second] = largest_window(board, symmetries, moves);
  const auto products = products_of(board, symmetries, squares);
  for (std::size_t i = 0; i < symmetries.size(); ++i) {
    keys_of_no_move_[in_second >> i & 1][i] = 1 << kKeyBits;
    for (std::size_t place = 0; place < window.size(); ++place)
      keys_[symmetries[i](board, window[place])][i] =
          static_cast<std::uint16_t>(scramble(place + 1) >> (64 - kKeyBits));

    CutImage image;
    for (std::size_t label = 0; label < squares.size(); ++label) {
      if (squares[label] == TourBatch::kUnused) continue;
      const auto found = std::ranges::find(squares, symmetries[i](board, squares[label]));
      image.labels[label] = static_cast<join::Label>(found - squares.begin());
    }
    const auto maps_half = [&](int from, int to) {
      return image_of_set(remainder.half(from).members, image.labels) == remainder.half(to).members;
    };
    image.swaps_halves = maps_half(0, 1) && maps_half(1, 0);
    if (!image.swaps_halves && !(maps_half(0, 0) && maps_half(1, 1))) continue;
    // The tours of a cut's image are the images of its tours, so they can be weighed here.
    const auto inverse = std::ranges::find(products[i], 0) - products[i].begin();
    image.pairs = {in_second >> inverse & 1, static_cast<WindowSet>(1 << inverse)};
    for (unsigned ties = 0; ties < 1U << symmetries.size(); ++ties)
      image.pairs.weight_by_ties[ties] = weight_of(image_of_set(static_cast<WindowSet>(ties), products[i]), products);
    cut_images_.push_back(image);
  }
}

WindowKeys Folding::keys_of(Edge move) const {
  const auto found = keys_.find(move);
  return found == keys_.end() ? WindowKeys{} : found->second;
}

std::vector<const FoldedPairs*> Folding::pairs_of(const join::JoinCut& cut) const {
  std::vector<std::pair<LabelSet, LabelSet>> images;  // the first half's degrees in each
  std::vector<const FoldedPairs*> pairs;
  for (const CutImage& by : cut_images_) {
    const auto [once, twice] = cut.degrees[by.swaps_halves ? 1 : 0];
    const std::pair image(image_of_set(once, by.labels), image_of_set(twice, by.labels));
    if (!images.empty() && image < images.front()) return {};
    if (std::ranges::count(images, image) > 0) continue;
    images.push_back(image);
    pairs.push_back(&by.pairs);
  }
  return pairs;
}

}  // namespace ktour::census
