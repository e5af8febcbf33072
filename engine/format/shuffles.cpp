#include "format/shuffles.hpp"

#include <bit>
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

// For 16 bytes of text from `at` on: each one's place among the two-byte names from number `first` on, or -1 for a
// separator.
constexpr std::array<char, 16> name_indexes(int at, int first) {
  std::array<char, 16> indexes{};
  for (int i = at; i < at + 16; ++i)
    indexes[i - at] = static_cast<char>(i % 3 == 0 ? -1 : 2 * (i / 3 - first) + i % 3 - 1);
  return indexes;
}

// Of the 48 bytes that each half's 16 words take, the 16 of this part. `names` are those from number 4 * kPart on.
template <int kPart>
KTOUR_AVX2 inline Bytes woven(Bytes names, Bytes separators) {
  static constexpr std::array kIndexes = name_indexes(16 * kPart, 4 * kPart);
  const Bytes indexes = in_both_halves(kIndexes.data());
  return pick(names, indexes) | (separators & _mm256_cmpgt_epi8(Bytes{}, indexes));
}

// In each half, the last eight bytes of `low` and the first eight of `high`.
KTOUR_AVX2 inline Bytes straddling(Bytes low, Bytes high) { return __builtin_shufflevector(low, high, 1, 4, 3, 6); }

// Writes 32 words of three bytes.
KTOUR_AVX2 inline void weave(char* out, Bytes separators, Bytes firsts, Bytes seconds) {
  // The low halves hold the first 16 words, and the high halves the others.
  const Bytes low = _mm256_unpacklo_epi8(firsts, seconds), high = _mm256_unpackhi_epi8(firsts, seconds);
  const Bytes early = woven<0>(low, separators), middle = woven<1>(straddling(low, high), separators),
              late = woven<2>(high, separators);
  store(out, _mm256_permute2x128_si256(early, middle, 0x20));
  store(out + kBytes, _mm256_blend_epi32(late, early, 0xF0));
  store(out + 2 * kBytes, _mm256_permute2x128_si256(middle, late, 0x31));
}

KTOUR_AVX2 inline Bytes high_four_bits(Bytes labels) { return _mm256_srli_epi16(labels, 2) & _mm256_set1_epi8(15); }

template <int kWordBytes, LabelSplit kSplit = LabelSplit::none>
[[gnu::flatten]] KTOUR_AVX2 char* spell(TourBatch batch, const ShuffleWords& words, ShuffleRecord record, char* out) {
  const std::string_view stem = record.stem, closing = record.closing;
  const auto firsts = differences_of(words.first), seconds = differences_of(words.second);
  const Bytes separators = _mm256_set1_epi8(words.separator);
  const Bytes by_low = in_both_halves(words.by_low.data()), by_high = in_both_halves(words.by_high.data());
  const char last_byte = closing.empty() ? '\0' : closing.front();
  for (std::size_t i = 0; i < batch.size; ++i) {
    for (std::size_t at = 0; at < stem.size(); at += kBytes) store(out + at, load(&stem[at]));
    out += stem.size();
    for (int step = 0; step < batch.tail_length; step += kBytes) {
      const Bytes labels = load(batch.tail(i) + step);
      if constexpr (kWordBytes == 1) {
        store(out + step, look_up(firsts, labels));
      } else if constexpr (kSplit == LabelSplit::none) {
        weave(out + kWordBytes * step, separators, look_up(firsts, labels), look_up(seconds, labels));
      } else {
        Bytes first = pick(by_low, labels), second = pick(by_high, high_four_bits(labels));
        if constexpr (kSplit == LabelSplit::high_first) std::swap(first, second);
        weave(out + kWordBytes * step, separators, first, second);
      }
    }
    out += kWordBytes * batch.tail_length;
    *out = last_byte;
    out += closing.size();
  }
  return out;
}

// By two bits for each of four padded words, which say whether it lacks a third and a fourth byte: where the bytes are.
alignas(16) constexpr auto kWithoutPadding = [] {
  std::array<std::array<char, 16>, 256> indexes{};
  for (int lacking = 0; lacking < 256; ++lacking) {
    for (int byte = 0, kept = 0; byte < 16; ++byte) {
      const bool is_there = byte % 4 < 2 || (lacking >> (byte / 4 * 2 + byte % 2) & 1) == 0;
      if (is_there) indexes[lacking][kept++] = static_cast<char>(byte);
    }
  }
  return indexes;
}();

KTOUR_AVX2 inline Bytes without_padding(Bytes words, std::uint8_t lacking_low, std::uint8_t lacking_high) {
  return pick(words, _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(kWithoutPadding[lacking_high].data()),
                                         reinterpret_cast<const __m128i*>(kWithoutPadding[lacking_low].data())));
}

// Sixteen words, as their first two bytes and their last two, which may be padding. The low halves hold the first four
// words and the third four.
struct PaddedWords {
  Bytes fronts, backs;
  std::array<std::uint8_t, 4> lacking;  // a bit for each zero of `backs`
};

KTOUR_AVX2 inline void hold(PaddedWords& words, Bytes fronts, Bytes backs) {
  words.fronts = fronts;
  words.backs = backs;
  words.lacking = std::bit_cast<decltype(words.lacking)>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(backs, Bytes{})));
}

// Returns the end of the words.
KTOUR_AVX2 inline char* squeeze(char* out, const PaddedWords& words) {
  const auto [fronts, backs, lacking] = words;
  const Bytes early = without_padding(_mm256_unpacklo_epi16(fronts, backs), lacking[0], lacking[2]),
              late = without_padding(_mm256_unpackhi_epi16(fronts, backs), lacking[1], lacking[3]);
  const auto write = [&](__m128i four, unsigned lacks) KTOUR_INLINE_LAMBDA {
    std::memcpy(out, &four, sizeof four);
    out += sizeof four - std::popcount(lacks);
  };
  write(_mm256_castsi256_si128(early), lacking[0]);
  write(_mm256_extracti128_si256(early, 1), lacking[2]);
  write(_mm256_castsi256_si128(late), lacking[1]);
  write(_mm256_extracti128_si256(late, 1), lacking[3]);
  return out;
}

// Text whose words have two to four bytes. Several tours are looked up before any is written, since a store whose
// address waits for a look-up holds up all the work behind it.
[[gnu::flatten]] KTOUR_AVX2 char* spell_unlike(TourBatch batch, const ShuffleWords& words, ShuffleRecord record,
                                               char* out) {
  constexpr std::size_t kTours = 16;
  std::array<char, TourBatch::kLabels> last_bytes;
  for (int label = 0; label < TourBatch::kLabels; ++label) last_bytes[label] = words.padded[label].back();
  const auto firsts = differences_of(words.first), seconds = differences_of(words.second),
             thirds = differences_of(last_bytes);
  const Bytes separators = _mm256_set1_epi8(words.separator);
  const Bytes unpacking_order = _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7);
  const std::string_view stem = record.stem;
  const char closing = record.closing.front();
  std::array<PaddedWords, kTours * TourBatch::kLabels / 16> padded;
  for (std::size_t from = 0; from < batch.size; from += kTours) {
    const std::size_t to = std::min(from + kTours, batch.size);
    PaddedWords* next = padded.data();
    for (std::size_t i = from; i < to; ++i) {
      for (int step = 0; step < batch.tail_length; step += kBytes) {
        const Bytes labels = _mm256_permutevar8x32_epi32(load(batch.tail(i) + step), unpacking_order);
        const Bytes first = look_up(firsts, labels), second = look_up(seconds, labels), third = look_up(thirds, labels);
        hold(*next++, _mm256_unpacklo_epi8(separators, first), _mm256_unpacklo_epi8(second, third));
        if (step + 16 >= batch.tail_length) break;
        hold(*next++, _mm256_unpackhi_epi8(separators, first), _mm256_unpackhi_epi8(second, third));
      }
    }
    next = padded.data();
    for (std::size_t i = from; i < to; ++i, out += record.bytes) {
      for (std::size_t at = 0; at < stem.size(); at += kBytes) store(out + at, load(&stem[at]));
      char* at = out + stem.size();
      for (int step = 0; step < batch.tail_length; step += 16) at = squeeze(at, *next++);
      out[record.bytes - 1] = closing;
    }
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
    static constexpr std::array kBySplit{spell<3>, spell<3, LabelSplit::low_first>, spell<3, LabelSplit::high_first>};
    return (words.length == 1 ? spell<1> : kBySplit[static_cast<int>(words.split)])(batch, words, record, out);
  }
  if (isa >= Isa::avx2 && words.separator != 0 && has_whole_vectors) return spell_unlike(batch, words, record, out);
#endif
  return words.are_labels && has_whole_vectors ? copy_tails(batch, record, out) : nullptr;
}

}  // namespace ktour
