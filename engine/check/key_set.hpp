#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "check/place.hpp"

namespace ktour {

using KeyWords = std::span<const std::uint64_t>;

inline std::uint64_t hash_of(KeyWords key) {
  constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
  std::uint64_t hash = 0;
  for (const std::uint64_t word : key) hash = (std::rotl(hash, 29) ^ word) * kOdd;
  return scramble(hash);
}

// Keys of one length, each with the earliest place at which it was seen. It uses the low 32 bits of their hashes.
class KeySet {
 public:
  // The most keys that a set may be given, within `bytes`.
  static std::size_t capacity(std::size_t key_words, std::uint64_t bytes);

  std::size_t size() const { return places_.size(); }

  // The key's number in the set: size() - 1 if it is new, and then it is at `place`.
  std::size_t insert(KeyWords key, std::uint64_t hash, TourPlace place);
  TourPlace& place_of(std::size_t number) { return places_[number]; }

 private:
  struct Slot {
    std::uint32_t hash = 0, taken_by = 0;  // the key's number plus 1
  };

  void grow();

  std::vector<Slot> slots_{2};
  std::vector<std::uint64_t> keys_;
  std::vector<TourPlace> places_;
};

}  // namespace ktour
