#include "join/stem_cuts.hpp"

#include <gmpxx.h>

#include <numeric>

namespace ktour::join {

StemCuts::StemCuts(const StemWalk& walk, std::optional<Remainder> left, std::uint64_t seed)
    : steps(walk.steps()), is_past_all(walk.exhausted()), remainder(std::move(left)) {
  if (cuts() == 0) return;
  // Multiples of the golden ratio spread most evenly. A step that is coprime to the number of cuts reaches them all.
  constexpr __uint128_t kGoldenFraction = 0x9E3779B97F4A7C15;
  offset_ = scramble(seed) % cuts();
  step_ = static_cast<std::uint64_t>(cuts() * kGoldenFraction >> 64);
  while (std::gcd(step_, cuts()) != 1) ++step_;
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), mpz_class(step_).get_mpz_t(), mpz_class(cuts()).get_mpz_t());
  inverse_step_ = inverse.get_ui();
}

std::optional<JoinCut> StemCuts::cut_at(std::uint64_t position) const {
  return remainder->cut(static_cast<std::uint64_t>((offset_ + __uint128_t{position} * step_) % cuts()));
}

std::uint64_t StemCuts::position_of(const JoinCut& cut) const {
  return static_cast<std::uint64_t>((__uint128_t{remainder->number_of(cut)} + cuts() - offset_) * inverse_step_ %
                                    cuts());
}

}  // namespace ktour::join
