#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "board/geometry.hpp"

namespace ktour {

// A view of tours that open alike, which is how a search finds them. Each is the stem and then a tail of its own.
// A tail is a byte for each square, a label under 64 that `squares` translates. A lone tour is all stem.
struct TourBatch {
  static constexpr int kLabels = 64;
  static constexpr Square kUnused = -1;

  std::span<const Square> stem;     // never empty
  std::span<const Square> squares;  // by label; kUnused for a label that no tail has
  const std::uint8_t* tails = nullptr;
  int tail_length = 0;
  int tail_stride = 0;
  std::size_t size = 1;

  const std::uint8_t* tail(std::size_t i) const { return tails + i * tail_stride; }

  void copy_tour(std::size_t i, Tour& tour) const {
    tour.assign(stem.begin(), stem.end());
    for (int step = 0; step < tail_length; ++step) tour.push_back(squares[tail(i)[step]]);
  }
};

using BatchVisitor = std::function<void(const TourBatch&)>;

// Tours that are too many to store. They are made a few at a time, just before they are encoded.
class LazyTours {
 public:
  virtual ~LazyTours() = default;

  // Passes `count` tours, from number `first` on, to `visit`. Many threads may call it at once.
  virtual void expand(std::size_t first, std::size_t count, const BatchVisitor& visit) const = 0;

  // A checkpoint holds this in place of the tours: a state of their source in which tour number `first` comes next.
  virtual std::string source_state_at(std::size_t first) const = 0;
};

// A batch that owns its data. Mirror images, and the parts of a bundle, share their tails.
struct TourBundle {
  Tour stem;
  std::vector<Square> squares;
  std::shared_ptr<const std::uint8_t[]> tails;
  int tail_length = 0;
  int tail_stride = 0;
  std::size_t size = 1;
  std::shared_ptr<const LazyTours> lazy = nullptr;  // if set, it makes the tours, and only `size` is used with it

  TourBatch part(std::size_t first, std::size_t count) const {
    return {stem, squares, tails.get() + first * tail_stride, tail_length, tail_stride, count};
  }
  TourBatch all() const { return part(0, size); }

  // Serves lazy bundles too, which `part` and `all` do not.
  void visit(std::size_t first, std::size_t count, const BatchVisitor& visitor) const {
    lazy ? lazy->expand(first, count, visitor) : visitor(part(first, count));
  }
};

}  // namespace ktour
