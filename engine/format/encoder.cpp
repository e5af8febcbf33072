#include "format/encoder.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "format/write_tour.hpp"

namespace ktour {
namespace {

constexpr int kLabels = TourBatch::kLabels, kNoLabel = -1;
constexpr std::size_t kLongestShortWord = 12;  // with the longest closing, it fills a ShortText

// Copies whole chunks, which beats memcpy's choice by length. Both buffers need slack.
void copy_chunks(char* out, const char* from, std::size_t bytes) {
  constexpr std::size_t kChunk = 64;
  for (std::size_t done = 0; done < bytes; done += kChunk) std::memcpy(out + done, from + done, kChunk);
}

// A move's place in a table whose texts have `text_bytes` each. With texts of 8 bytes the table may be sparse, and the
// place is just the two labels, read as one number.
KTOUR_INLINE std::size_t move_number(std::size_t text_bytes, const std::uint8_t* labels) {
  if (text_bytes > 8) return labels[0] * kLabels + labels[1];
  std::uint16_t both = 0;
  std::memcpy(&both, labels, sizeof both);
  return both;
}

// Only the last digits of a cell differ from an empty one's blanks.
template <int kDigits>
void number_tail(char* grid, const std::uint8_t* tail, int length, const int* offsets, const char* numbers, int width) {
  for (int i = 0; i < length; ++i) {
    std::memcpy(grid + offsets[tail[i]] + width - kDigits, numbers + (i + 1) * width - kDigits, kDigits);
  }
}

// Fills `by_low` and `by_high`. False unless a label's low four bits fix its byte in `low`, and its high four that in
// `high`.
bool split_labels(const TourBatch& batch, std::span<const char> low, std::span<const char> high, ShuffleWords& words) {
  words.by_low = words.by_high = {};
  const auto agrees = [](char& entry, char byte) { return (entry = entry == 0 ? byte : entry) == byte; };
  for (std::size_t label = 0; label < batch.squares.size(); ++label) {
    if (batch.squares[label] == TourBatch::kUnused) continue;
    if (!agrees(words.by_low[label % 16], low[label]) || !agrees(words.by_high[label / 4], high[label])) return false;
  }
  return true;
}

}  // namespace

void Encoder::ShortText::append(std::string_view more) {
  assert(length + more.size() <= text.size());
  std::copy(more.begin(), more.end(), text.begin() + length);
  length = static_cast<std::uint8_t>(length + more.size());
}

template <int kBytes>
char* Encoder::ShortText::copy_to(char* out) const {
  const std::size_t bytes = length;
  std::memcpy(out, this, kBytes);
  return out + bytes;
}

Encoder::Encoder(Board board, Format format, Isa isa)
    : board_(std::move(board)), format_(format), isa_(isa), layout_(list_layout(format)) {
  require_format_for(board_, format);
  if (format == Format::grid) {
    const int width = grid_cell_width(board_);
    empty_grid_.push_back('\n');
    for (Square cell = 0; cell < board_.cells(); ++cell) {
      grid_offsets_.push_back(static_cast<int>(empty_grid_.size()));
      empty_grid_.resize(empty_grid_.size() + width, ' ');
      if (board_.is_hole(cell)) write_grid_cell(&empty_grid_[grid_offsets_.back()], width, kHoleStep);
      if (board_.col(cell) == board_.cols() - 1) empty_grid_.push_back('\n');
    }
    step_numbers_.resize(board_.squares() * width);
    for (int step = 0; step < board_.squares(); ++step) write_grid_cell(&step_numbers_[step * width], width, step);
    bytes_per_tour_ = empty_grid_.size();
  } else {
    for (Square cell = 0; cell < board_.cells(); ++cell) {
      rank_.push_back(static_cast<int>(words_.size()));
      if (board_.is_hole(cell)) continue;
      std::string word(layout_.separator);
      append_square(word, board_, format, cell);
      words_.emplace_back().append(std::string_view(word).substr(0, kLongestShortWord));
      neighbours_.push_back(board_.neighbours(cell));
      label_by_rank_.push_back(kNoLabel);
      shortest_word_ = std::min(shortest_word_, word.size());
      longest_word_ = std::max(longest_word_, word.size());
      bytes_per_tour_ += word.size();
    }
    bytes_per_tour_ += layout_.opening.size() + layout_.closing_if_open.size() - layout_.separator.size();
  }
  stem_text_.resize(bytes_per_tour_ + kSlack);
}

char* Encoder::encode(const TourBatch& batch, char* out) {
  if (longest_word_ > kLongestShortWord) return encode_long_names(batch, out);
  return format_ == Format::grid ? encode_grids(batch, out) : encode_lists(batch, out);
}

std::string_view Encoder::closing_of(Square first, Square last) const {
  return format_ == Format::jsonl && closes(board_, first, last) ? layout_.closing_if_closed : layout_.closing_if_open;
}

char* Encoder::spell_stem(std::span<const Square> stem, char* out) const {
  out = std::copy(layout_.opening.begin(), layout_.opening.end(), out);
  const ShortText& first = words_[rank_[stem.front()]];
  out = std::copy(first.text.begin() + layout_.separator.size(), first.text.begin() + first.length, out);
  for (const Square square : stem.subspan(1)) out = words_[rank_[square]].copy_to<16>(out);
  return out;
}

void Encoder::tabulate_tails(const TourBatch& batch) {
  if (!tabulated_.empty() && tabulated_.back() == batch.stem.front() &&
      std::ranges::equal(std::span(tabulated_).first(tabulated_.size() - 1), batch.squares)) {
    return;
  }
  tabulated_.assign(batch.squares.begin(), batch.squares.end());
  tabulated_.push_back(batch.stem.front());
  const std::size_t moves = move_number(pair_bytes(), std::array<std::uint8_t, 2>{kLabels - 1, kLabels - 1}.data()) + 1;
  pairs_.resize(moves * pair_bytes());
  pair_lengths_.resize(moves);
  last_words_.resize(kLabels);
  std::ranges::fill(label_by_rank_, kNoLabel);
  for (int label = 0; label < std::ssize(batch.squares); ++label) {
    if (batch.squares[label] != TourBatch::kUnused) label_by_rank_[rank_[batch.squares[label]]] = label;
  }
  for (int label = 0; label < std::ssize(batch.squares); ++label) {
    const Square square = batch.squares[label];
    if (square == TourBatch::kUnused) continue;
    const ShortText& word = words_[rank_[square]];
    last_words_[label] = word;
    last_words_[label].append(closing_of(batch.stem.front(), square));
    for (const Square next : neighbours_[rank_[square]]) {
      const int next_label = label_by_rank_[rank_[next]];
      if (next_label == kNoLabel) continue;
      const std::array labels{static_cast<std::uint8_t>(label), static_cast<std::uint8_t>(next_label)};
      const std::size_t move = move_number(pair_bytes(), labels.data());
      std::array<char, 2 * sizeof(ShortText)> pair{};
      const char* const end = words_[rank_[next]].copy_to(word.copy_to(pair.data()));
      std::memcpy(&pairs_[move * pair_bytes()], pair.data(), pair_bytes());
      pair_lengths_[move] = static_cast<std::uint8_t>(end - pair.data());
    }
  }
}

template <int kPairBytes, int kPairLength>
char* Encoder::spell_tails(const TourBatch& batch, std::size_t stem_bytes, char* out) const {
  // Locals, because a store through char* could change any member as far as the compiler knows.
  const char* const stem = stem_text_.data();
  const char* const pairs = pairs_.data();
  const std::uint8_t* const lengths = pair_lengths_.data();
  const ShortText* const last_words = last_words_.data();
  const TourBatch tours = batch;
  const int last = tours.tail_length - 1;
  for (std::size_t i = 0; i < tours.size; ++i) {
    const std::uint8_t* const tail = tours.tail(i);
    copy_chunks(out, stem, stem_bytes);
    out += stem_bytes;
    if (last % 2 != 0) out = words_[rank_[tours.squares[tail[0]]]].copy_to<16>(out);
#pragma GCC unroll 8
    for (std::ptrdiff_t step = last % 2; step < last; step += 2) {
      const std::size_t move = move_number(kPairBytes, tail + step);
      const std::size_t length = kPairLength != 0 ? kPairLength : lengths[move];
      std::memcpy(out, pairs + move * kPairBytes, kPairBytes);
      out += length;
    }
    out = last_words[tail[last]].copy_to(out);
  }
  return out;
}

const ShuffleWords& Encoder::shuffle_words(const TourBatch& batch) {
  ShuffleWords& words = shuffle_words_;
  if (std::ranges::equal(shuffled_, batch.squares)) return words;
  shuffled_.assign(batch.squares.begin(), batch.squares.end());
  const std::size_t name = layout_.separator.size();
  int shortest = ShuffleWords::kLongest, longest = 0;
  bool are_labels = longest_word_ == 1;
  for (int label = 0; label < std::ssize(batch.squares); ++label) {
    if (batch.squares[label] == TourBatch::kUnused) continue;
    const ShortText& word = words_[rank_[batch.squares[label]]];
    shortest = std::min<int>(shortest, word.length);
    longest = std::max<int>(longest, word.length);
    are_labels = are_labels && batch.squares[label] == label;
    words.first[label] = word.text[name];
    words.second[label] = word.text[name + 1];
    std::copy_n(word.text.begin(), ShuffleWords::kLongest, words.padded[label].begin());
  }
  words.length = shortest == longest ? longest : 0;
  words.are_labels = are_labels;
  words.split = split_labels(batch, words.first, words.second, words)   ? LabelSplit::low_first
                : split_labels(batch, words.second, words.first, words) ? LabelSplit::high_first
                                                                        : LabelSplit::none;
  words.separator = name == 0 ? '\0' : layout_.separator.front();
  return words;
}

char* Encoder::encode_lists(const TourBatch& batch, char* out) {
  constexpr std::size_t kWorthATable = 16;
  if (batch.size < kWorthATable || batch.tail_length == 0) {
    for (std::size_t i = 0; i < batch.size; ++i) {
      batch.copy_tour(i, tour_);
      const std::string_view closing = closing_of(tour_.front(), tour_.back());
      out = std::copy(closing.begin(), closing.end(), spell_stem(tour_, out));
    }
    return out;
  }
  const std::size_t stem_bytes = spell_stem(batch.stem, stem_text_.data()) - stem_text_.data();
  if (longest_word_ <= ShuffleWords::kLongest && format_ != Format::jsonl) {
    const ShuffleRecord record{{stem_text_.data(), stem_bytes}, layout_.closing_if_open, bytes_per_tour_};
    if (char* const end = shuffle_tails(isa_, batch, shuffle_words(batch), record, out)) return end;
  }
  tabulate_tails(batch);
  if (longest_word_ == 3 && shortest_word_ == 3) return spell_tails<8, 6>(batch, stem_bytes, out);
  if (pair_bytes() == 8) return spell_tails<8>(batch, stem_bytes, out);
  return pair_bytes() == 16 ? spell_tails<16>(batch, stem_bytes, out) : spell_tails<32>(batch, stem_bytes, out);
}

// Only a graph's vertices have such names.
char* Encoder::encode_long_names(const TourBatch& batch, char* out) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    batch.copy_tour(i, tour_);
    write_tour(board_, tour_, format_,
               [&](std::string_view piece) { out = std::copy(piece.begin(), piece.end(), out); });
  }
  return out;
}

char* Encoder::encode_grids(const TourBatch& batch, char* out) {
  const int width = grid_cell_width(board_);
  std::ranges::copy(empty_grid_, stem_text_.begin());
  for (std::size_t step = 0; step < batch.stem.size(); ++step) {
    std::copy_n(&step_numbers_[step * width], width, &stem_text_[grid_offsets_[batch.stem[step]]]);
  }
  std::array<int, kLabels> offsets{};
  for (std::size_t label = 0; label < batch.squares.size(); ++label) {
    if (batch.squares[label] != TourBatch::kUnused) offsets[label] = grid_offsets_[batch.squares[label]];
  }
  assert(width <= 5);
  const auto number = width == 3 ? number_tail<2> : number_tail<4>;
  for (std::size_t i = 0; i < batch.size; ++i, out += bytes_per_tour_) {
    copy_chunks(out, stem_text_.data(), bytes_per_tour_);
    number(out, batch.tail(i), batch.tail_length, offsets.data(), step_numbers_.data() + batch.stem.size() * width,
           width);
  }
  return out;
}

}  // namespace ktour
