// With AVX-512 VBMI a whole tail is one vector, and so is a table with a byte for each label.
#include "format/shuffles.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <bit>
#include <cassert>

namespace ktour {
namespace {

using Line = __m512i;
constexpr std::size_t kLine = sizeof(Line);

KTOUR_AVX512_VBMI inline Line load_line(const void* from) { return _mm512_loadu_si512(from); }
KTOUR_AVX512_VBMI inline void store_line(void* to, Line line) { _mm512_storeu_si512(to, line); }
// The byte of `table` at each index.
KTOUR_AVX512_VBMI inline Line look_up(Line table, Line indexes) {
  return _mm512_maskz_permutexvar_epi8(~0ULL, indexes, table);
}

// A tail's stride may be less than a vector, so nothing beyond the tail is read.
KTOUR_AVX512_VBMI inline Line load_tail(const TourBatch& batch, std::size_t i) {
  assert(batch.tail_length > 0 && batch.tail_length <= TourBatch::kLabels);
  return _mm512_maskz_loadu_epi8(~0ULL >> (kLine - batch.tail_length), batch.tail(i));
}

KTOUR_AVX512_VBMI inline void copy_lines(char* out, const char* from, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += kLine) store_line(out + at, load_line(from + at));
}

// For each byte of a spelt tail, from one line before it: the step whose word it is of, plus 64 for a second byte.
// Where the byte is the same in every tour, it is negative.
template <int kWordBytes>
constexpr auto kSources = [] {
  std::array<signed char, 5 * kLine> sources{};
  for (int i = 0; i < std::ssize(sources); ++i) {
    const int at = i - static_cast<int>(kLine), place = kWordBytes == 1 ? 1 : at % kWordBytes;
    sources[i] = static_cast<signed char>(at < 0 || place == 0 ? -1 : at / kWordBytes % 64 + (place == 2 ? 64 : 0));
  }
  return sources;
}();

// Each line of a record is one permute of the tail's first and second bytes. Where its mask is clear, the index itself
// comes through: that is how the end of the stem, the separators and the closing get there.
template <int kWordBytes, int kLines>
KTOUR_AVX512_VBMI char* permute_lines(TourBatch batch, const ShuffleWords& words, ShuffleRecord record, char* out) {
  const std::size_t in_line = record.stem.size() % kLine, whole_lines = record.stem.size() - in_line;
  std::array<char, (kLines + 1) * kLine> constants;
  constants.fill(words.separator);
  record.stem.copy(constants.data(), in_line, whole_lines);
  record.closing.copy(&constants[in_line + kWordBytes * batch.tail_length], 1);
  Line indexes[kLines];
  __mmask64 varies[kLines];
  for (int line = 0; line < kLines; ++line) {
    const Line sources = load_line(&kSources<kWordBytes>[(line + 1) * kLine - in_line]);
    varies[line] = ~_mm512_movepi8_mask(sources);
    indexes[line] = _mm512_mask_blend_epi8(varies[line], load_line(&constants[line * kLine]), sources);
  }
  const Line first_table = load_line(words.first.data()), second_table = load_line(words.second.data());
  for (std::size_t i = 0; i < batch.size; ++i, out += record.bytes) {
    copy_lines(out, record.stem.data(), whole_lines);
    const Line labels = load_tail(batch, i);
    const Line firsts = look_up(first_table, labels),
               seconds = kWordBytes == 1 ? firsts : look_up(second_table, labels);
    for (int line = 0; line < kLines; ++line) {
      store_line(out + whole_lines + line * kLine,
                 _mm512_mask2_permutex2var_epi8(firsts, indexes[line], varies[line], seconds));
    }
  }
  return out;
}

}  // namespace

char* permute_tails(TourBatch batch, const ShuffleWords& words, ShuffleRecord record, char* out) {
  static constexpr std::array kBinary{permute_lines<1, 1>, permute_lines<1, 2>};
  static constexpr std::array kText{permute_lines<3, 1>, permute_lines<3, 2>, permute_lines<3, 3>, permute_lines<3, 4>};
  const std::size_t last_line = (record.bytes - 1) / kLine - record.stem.size() / kLine;
  return (words.length == 1 ? kBinary[last_line] : kText[last_line])(batch, words, record, out);
}

// Sixteen padded words fill a vector, from which one instruction drops the zeros.
KTOUR_AVX512_VBMI char* compress_tails(TourBatch batch, const ShuffleWords& words, ShuffleRecord record, char* out) {
  constexpr int kWords = kLine / ShuffleWords::kLongest;
  const Line tables[]{load_line(&words.padded[0]), load_line(&words.padded[kWords]),
                      load_line(&words.padded[2 * kWords]), load_line(&words.padded[3 * kWords])};
  const Line first_steps = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
  const char closing = record.closing.front();
  for (std::size_t i = 0; i < batch.size; ++i, out += record.bytes) {
    copy_lines(out, record.stem.data(), record.stem.size());
    const Line tail = load_tail(batch, i);
    char* at = out + record.stem.size();
    for (int step = 0; step < batch.tail_length; step += kWords) {
      const Line labels = look_up(tail, _mm512_add_epi32(first_steps, _mm512_set1_epi32(step)));
      const Line padded = _mm512_mask_blend_epi32(_mm512_test_epi32_mask(labels, _mm512_set1_epi32(2 * kWords)),
                                                  _mm512_permutex2var_epi32(tables[0], labels, tables[1]),
                                                  _mm512_permutex2var_epi32(tables[2], labels, tables[3]));
      const __mmask64 text = _mm512_test_epi8_mask(padded, padded);
      store_line(at, _mm512_mask_compress_epi8(padded, text, padded));
      at += std::popcount(text);
    }
    out[record.bytes - 1] = closing;
  }
  return out;
}

}  // namespace ktour
#endif
