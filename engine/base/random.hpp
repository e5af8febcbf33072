// Random numbers that are the same on every machine, which the standard library's distributions are not.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>

namespace ktour {

// SplitMix64's finaliser: a bijection in which every input bit moves every output bit.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

// SplitMix64. Streams of one seed are independent, so item i of a job can have its own.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed + kGoldenRatio) ^ stream)) {}

  constexpr std::uint64_t next() { return scramble(state_ += kGoldenRatio); }

  // Exactly uniform on 0 .. bound - 1, for a bound of at least 1.
  constexpr std::uint64_t below(std::uint64_t bound) {
    const std::uint64_t mask = UINT64_MAX >> std::countl_zero((bound - 1) | 1);
    for (;;) {
      if (const std::uint64_t value = next() & mask; value < bound) return value;
    }
  }

  // By Fisher and Yates. The order that std::shuffle gives differs between libraries.
  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  static constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  std::uint64_t state_;
};

}  // namespace ktour
