// Tours as contiguous arrays, which the caller asks for when it is ready and then owns.
#pragma once

#include <memory>

#include "ktour/ktour.hpp"

namespace ktour {

// A row of square indexes for each tour, as in an npy file: little-endian, in the narrowest unsigned type that fits.
struct TourArray {
  std::size_t tours = 0, squares = 0;
  std::size_t index_bytes = 1;  // 2 on a board of over 256 cells
  std::shared_ptr<std::uint8_t[]> data = {};

  int at(std::size_t tour, std::size_t step) const {
    const std::uint8_t* const index = data.get() + (tour * squares + step) * index_bytes;
    return index_bytes == 1 ? index[0] : index[0] | index[1] << 8;
  }
};

// The tours of `ktour enumerate`, in its order. The work runs a few arrays ahead, and ends with this object.
class TourStream {
 public:
  explicit TourStream(const ProblemSpec& problem, std::optional<std::uint64_t> limit = {},
                      const Settings& settings = {});
  TourStream(TourStream&&) noexcept;
  TourStream& operator=(TourStream&&) noexcept;
  ~TourStream();

  // Nothing at the end. An error of the work is thrown here, after the tours that came before it.
  std::optional<TourArray> next();

 private:
  class Producer;
  std::unique_ptr<Producer> producer_;
};

// The tours of `ktour sample`, at any position. Its tables are built once.
class TourSampler {
 public:
  explicit TourSampler(const ProblemSpec& problem, const Settings& settings = {});

  // Draws number `first` and on, from 0; none if the problem has no tour. The time limit holds for each call.
  TourArray draw(std::uint64_t first, std::size_t count) const;

 private:
  struct SamplerState;
  std::shared_ptr<const SamplerState> state_;
};

}  // namespace ktour
