#include "join/group_fit.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ktour::join {
namespace {

#ifdef __x86_64__
// A byte shuffle follows a segment, in two groups at once. There is an even number of them.
KTOUR_AVX2 void fit_by_shuffles(const std::uint8_t* own, const std::uint8_t* others, std::size_t groups, int steps,
                                char first, char last, std::uint8_t* fits) {
  const __m256i own_mates = _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(own)));
  const __m256i start = _mm256_set1_epi8(first), end = _mm256_set1_epi8(last);
  for (std::size_t group = 0; group < groups; group += 2) {
    const __m256i their_mates = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(others + 16 * group));
    const __m256i after_both = _mm256_shuffle_epi8(their_mates, own_mates);
    __m256i at = start;
    for (int left = steps; left >= 2; left -= 2) at = _mm256_shuffle_epi8(after_both, at);
    if (steps % 2 == 1) at = _mm256_shuffle_epi8(own_mates, at);
    const auto goes_on = ~static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(at, end)));
    fits[group] = goes_on & 1;
    fits[group + 1] = static_cast<std::uint8_t>(goes_on >> 31);
  }
}
#endif

}  // namespace

GroupFit::GroupFit(Isa isa, const JoinCut& cut, int segments, std::span<const SolutionGroup> seconds)
    : first_(cut.first),
      last_(cut.last),
      steps_(segments - 1),
      ends_(cut.degrees[0].segment_ends() | cut.degrees[1].segment_ends()),
      seconds_(seconds),
      fits_(seconds.size() + 1) {
  constexpr std::size_t kWorthShuffles = 8;
  if (isa < Isa::avx2 || seconds.size() < kWorthShuffles || std::popcount(ends_) > std::ssize(ShortMates())) return;
  short_seconds_.resize((seconds.size() + 1) / 2 * 2);
  for (std::size_t i = 0; i < seconds.size(); ++i) short_seconds_[i] = shortened(seconds[i]);
}

GroupFit::ShortMates GroupFit::shortened(const SolutionGroup& group) const {
  ShortMates mates{};
  std::size_t place = 0;
  for (LabelSet rest = ends_; rest != 0; rest = without_least(rest)) mates[place++] = place_of(group.mate[least(rest)]);
  return mates;
}

std::span<const std::uint8_t> GroupFit::with(const SolutionGroup& first) {
  const std::span fits(fits_.data(), seconds_.size());
#ifdef __x86_64__
  if (!short_seconds_.empty()) {
    fit_by_shuffles(shortened(first).data(), short_seconds_.front().data(), short_seconds_.size(), steps_,
                    static_cast<char>(place_of(first_)), static_cast<char>(place_of(last_)), fits.data());
    return fits;
  }
#endif
  for (std::size_t i = 0; i < fits.size(); ++i) {
    Label at = first_;
    int left = steps_;
    for (; left >= 2; left -= 2) at = seconds_[i].mate[first.mate[at]];
    fits[i] = left < 0 || (left == 1 ? first.mate[at] : at) != last_ ? 1 : 0;
  }
  return fits;
}

}  // namespace ktour::join
