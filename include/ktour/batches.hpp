// Tours as contiguous arrays, which the caller asks for when it is ready and then owns.
#pragma once

#include <cstring>
#include <filesystem>
#include <memory>

#include "ktour/ktour.hpp"

namespace ktour {

// A row of square indexes for each tour, as in an npy file: little-endian, in the narrowest unsigned type that fits.
struct TourArray {
  std::size_t tours = 0, squares = 0;
  std::size_t index_bytes = 1;  // 2 on a board of over 256 cells; verify() also takes 4
  std::shared_ptr<std::uint8_t[]> data = {};

  int at(std::size_t tour, std::size_t step) const {
    int index = 0;
    std::memcpy(&index, data.get() + (tour * squares + step) * index_bytes, index_bytes);
    return index;
  }
};

struct SampleKind {
  bool distinct = false, any_start = false;
};

// Tours in order. The work runs a few arrays ahead, and ends with this object. In a forked child, next() throws.
class TourStream {
 public:
  // The tours of `ktour enumerate`.
  explicit TourStream(const ProblemSpec& problem, std::optional<std::uint64_t> limit = {},
                      const Settings& settings = {});
  // Those of `ktour sample`; none if the problem has no tour.
  static TourStream of_sample(const ProblemSpec& problem, std::uint64_t draws, SampleKind kind = {},
                              const Settings& settings = {});
  // Those of a run, or of its slice with this number. Each shard is held to its checksum. If it is not complete,
  // next() throws InputError, unless `partial` asks for the shards that are finished so far.
  static TourStream of_run(const std::filesystem::path& folder, int slice = 0, const Settings& settings = {},
                           bool partial = false);

  TourStream(TourStream&&) noexcept;
  TourStream& operator=(TourStream&&) noexcept;
  ~TourStream();

  // Nothing at the end. An error of the work is thrown here, after the tours that came before it.
  std::optional<TourArray> next();
  // Waits for at most this long, and returns whether next() would now return at once.
  bool wait(double seconds);

 private:
  class Producer;
  TourStream();

  std::unique_ptr<Producer> producer_;
};

// The tours of `ktour sample`, at any position. Its tables are built once.
class TourSampler {
 public:
  explicit TourSampler(const ProblemSpec& problem, const Settings& settings = {}, SampleKind kind = {});

  // Draws number `first` and on, from 0; none if the problem has no tour. The time limit holds for each call.
  TourArray draw(std::uint64_t first, std::size_t count) const;
  // The same from a number of any size. Here and below, `cancel` takes the place of that of the settings.
  TourArray draw(std::string_view first, std::size_t count, const std::atomic<bool>* cancel = nullptr) const;

 private:
  struct SamplerState;
  std::shared_ptr<const SamplerState> state_;
};

// The tours of `ktour enumerate --method join`, by their numbers from 0, which are in decimal. Copies share what has
// been counted. A call throws ResourceError if its counting would take hours.
class NumberedTours {
 public:
  explicit NumberedTours(const ProblemSpec& problem, const Settings& settings = {});

  std::string count(const std::atomic<bool>* cancel = nullptr) const;
  // Fewer than `count` at the end.
  TourArray fetch(std::string_view first, std::size_t count, const std::atomic<bool>* cancel = nullptr) const;
  // One for each number, in parallel; none at all if one is past the end.
  TourArray pick(std::span<const std::string> numbers, const std::atomic<bool>* cancel = nullptr) const;
  // Throws InputError if the squares are no tour of the problem.
  std::string number_of(std::span<const int> tour, const std::atomic<bool>* cancel = nullptr) const;

 private:
  struct NumbersState;
  std::shared_ptr<NumbersState> state_;
};

}  // namespace ktour
