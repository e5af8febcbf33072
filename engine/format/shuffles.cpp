#include "format/shuffles.hpp"

#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ktour {
namespace {

constexpr int kBytes = 32;  // of an AVX2 vector

char* copy_tails(TourBatch batch, ShuffleRecord record, char* out) {
  const std::size_t stem_bytes = record.stem.size();
  for (std::size_t i = 0; i < batch.size; ++i, out += record.bytes) {
    for (std::size_t at = 0; at < stem_bytes; at += kBytes / 2)
      std::memcpy(out + at, record.stem.data() + at, kBytes / 2);
    std::memcpy(out + stem_bytes, batch.tail(i), kBytes);
    if (batch.tail_length > kBytes) std::memcpy(out + stem_bytes + kBytes, batch.tail(i) + kBytes, kBytes);
  }
  return out;
}

// Any CPU. Every word has a fixed place, so no copy waits for the one before it.
char* copy_words_of_three(TourBatch batch, const ShuffleWords& words, ShuffleRecord record, char* out) {
  constexpr int kWordBytes = 3;
  const std::size_t stem_bytes = record.stem.size();
  const char closing = record.closing.front();
  const auto* const padded = words.padded.data();
  for (std::size_t i = 0; i < batch.size; ++i, out += record.bytes) {
    for (std::size_t at = 0; at < stem_bytes; at += kBytes / 2)
      std::memcpy(out + at, record.stem.data() + at, kBytes / 2);
    const std::uint8_t* const tail = batch.tail(i);
#pragma GCC unroll 8
    for (std::ptrdiff_t step = 0; step < batch.tail_length; ++step) {
      std::memcpy(out + stem_bytes + kWordBytes * step, &padded[tail[step]], ShuffleWords::kLongest);
    }
    out[record.bytes - 1] = closing;
  }
  return out;
}

#ifdef __x86_64__
using Bytes = __m256i;

KTOUR_AVX2 Bytes load(const void* from) { return _mm256_loadu_si256(static_cast<const Bytes*>(from)); }
KTOUR_AVX2 void store(void* to, Bytes bytes) { _mm256_storeu_si256(static_cast<Bytes*>(to), bytes); }
KTOUR_AVX2 Bytes in_both_halves(const char* sixteen) {
  return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(sixteen)));
}
// Within each half: the byte of `from` at each index, or zero for a negative one.
KTOUR_AVX2 Bytes pick(Bytes from, Bytes indexes) { return _mm256_shuffle_epi8(from, indexes); }

// A shuffle looks among 16 bytes, so a table of 64 is four. Each holds its difference from the one before, and a label
// collects the differences up to its own.
KTOUR_AVX2 Bytes look_up(const std::array<char, TourBatch::kLabels>& differences, Bytes labels) {
  Bytes found = pick(in_both_halves(differences.data()), labels);
  for (int first = 16; first < TourBatch::kLabels; first += 16) {
    found ^=
        pick(in_both_halves(&differences[first]), _mm256_sub_epi8(labels, _mm256_set1_epi8(static_cast<char>(first))));
  }
  return found;
}

std::array<char, TourBatch::kLabels> differences_of(std::array<char, TourBatch::kLabels> table) {
  for (int i = TourBatch::kLabels - 1; i >= 16; --i) table[i] = static_cast<char>(table[i] ^ table[i - 16]);
  return table;
}

// For each of the 48 bytes that 16 words take: its word, if it is byte `place` of one; else -1.
constexpr std::array<char, 48> word_indexes(int place) {
  std::array<char, 48> indexes{};
  for (int i = 0; i < 48; ++i) indexes[i] = static_cast<char>(i % 3 == place ? i / 3 : -1);
  return indexes;
}

// Of the 48 bytes that each half's 16 words take, the 16 from `at` on.
KTOUR_AVX2 inline Bytes woven(int at, Bytes separators, Bytes firsts, Bytes seconds) {
  static constexpr std::array kIndexes{word_indexes(0), word_indexes(1), word_indexes(2)};
  return pick(separators, in_both_halves(&kIndexes[0][at])) | pick(firsts, in_both_halves(&kIndexes[1][at])) |
         pick(seconds, in_both_halves(&kIndexes[2][at]));
}

// Writes 32 words of three bytes.
KTOUR_AVX2 inline void weave(char* out, Bytes separators, Bytes firsts, Bytes seconds) {
  // The low halves hold the first 16 words, and the high halves the others.
  const Bytes early = woven(0, separators, firsts, seconds), middle = woven(16, separators, firsts, seconds),
              late = woven(32, separators, firsts, seconds);
  store(out, _mm256_permute2x128_si256(early, middle, 0x20));
  store(out + kBytes, _mm256_permute2x128_si256(late, early, 0x30));
  store(out + 2 * kBytes, _mm256_permute2x128_si256(middle, late, 0x31));
}

template <int kWordBytes>
[[gnu::flatten]] KTOUR_AVX2 char* spell(TourBatch batch, const ShuffleWords& words, ShuffleRecord record, char* out) {
  const std::string_view stem = record.stem, closing = record.closing;
  const auto firsts = differences_of(words.first), seconds = differences_of(words.second);
  const Bytes separators = _mm256_set1_epi8(words.separator);
  const char last_byte = closing.empty() ? '\0' : closing.front();
  for (std::size_t i = 0; i < batch.size; ++i) {
    for (std::size_t at = 0; at < stem.size(); at += kBytes) store(out + at, load(&stem[at]));
    out += stem.size();
    for (int step = 0; step < batch.tail_length; step += kBytes) {
      const Bytes labels = load(batch.tail(i) + step);
      if constexpr (kWordBytes == 1) {
        store(out + step, look_up(firsts, labels));
      } else {
        weave(out + kWordBytes * step, separators, look_up(firsts, labels), look_up(seconds, labels));
      }
    }
    out += kWordBytes * batch.tail_length;
    *out = last_byte;
    out += closing.size();
  }
  return out;
}
#endif

}  // namespace

char* shuffle_tails([[maybe_unused]] Isa isa, const TourBatch& batch, const ShuffleWords& words,
                    const ShuffleRecord& record, char* out) {
  const bool has_whole_vectors = batch.tail_stride % kBytes == 0;
#ifdef __x86_64__
  const bool are_alike = words.length == 1 || words.length == 3;
  if (isa >= Isa::avx512_vbmi && are_alike) return permute_tails(batch, words, record, out);
  if (isa >= Isa::avx512_vbmi && words.separator != 0) return compress_tails(batch, words, record, out);
  if (isa >= Isa::avx2 && are_alike && has_whole_vectors && !words.are_labels) {
    return (words.length == 1 ? spell<1> : spell<3>)(batch, words, record, out);
  }
#endif
  if (words.length == 3) return copy_words_of_three(batch, words, record, out);
  return words.are_labels && has_whole_vectors ? copy_tails(batch, record, out) : nullptr;
}

}  // namespace ktour
