// An entry is at most eight bytes, so one load holds it. A table without collisions, made from the writer's own
// spellings, turns it into its square or step, and the comparison with the table's bytes is the whole syntax check.
#include "format/exact_reader.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace ktour {
namespace {

std::uint64_t load_word(const char* bytes) {
  std::uint64_t word;
  std::memcpy(&word, bytes, sizeof word);
  return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

std::uint64_t word_of(std::string text) {
  text.resize(sizeof(std::uint64_t));
  return load_word(text.data());
}

constexpr std::uint64_t first_bytes(std::uint64_t word, int count) { return word & UINT64_MAX >> (64 - 8 * count); }

// The bytes up to and with the first `byte`; all eight if there is none.
int length_through(std::uint64_t word, char byte) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  const std::uint64_t differences = word ^ kOnes * static_cast<unsigned char>(byte);
  return std::countr_zero(((differences - kOnes) & ~differences & kOnes << 7) | std::uint64_t{1} << 63) / 8 + 1;
}

}  // namespace

ExactReader::ExactReader(Board board, Format format)
    : board_(std::move(board)), format_(format), layout_(list_layout(format)) {
  tabulate_spellings();
}

void ExactReader::tabulate_spellings() {
  std::vector<Spelling> wanted;
  std::size_t shortest = SIZE_MAX, widest = 0;
  const auto add = [&](const std::string& text, int meaning) {
    wanted.push_back({word_of(text), meaning});
    shortest = std::min(shortest, text.size());
    widest = std::max(widest, text.size());
  };
  if (format_ == Format::grid) {
    std::string text(grid_cell_width(board_), ' ');
    for (int step = kHoleStep; step < board_.squares(); ++step) {
      write_grid_cell(text.data(), static_cast<int>(text.size()), step);
      add(text, step);
    }
  } else {
    for (Square cell = 0; cell < board_.cells(); ++cell) {
      std::string text;
      append_square(text, board_, format_, cell);
      add(text.append(layout_.separator), cell);
    }
  }
  width_ = shortest == widest ? static_cast<int>(widest) : 0;
  longest_ = widest * board_.cells() + board_.rows() + layout_.opening.size() + layout_.closing_if_open.size() + 2;

  // The keys are regular, so some multiplier soon spreads them perfectly; each failure makes more room likelier.
  Random random(0);
  for (int attempt = 0;; ++attempt) {
    constexpr int kAttemptsForEachSize = 64;
    const int bits = static_cast<int>(std::bit_width(wanted.size())) + 1 + attempt / kAttemptsForEachSize;
    shift_ = 64 - bits;
    multiplier_ = random.next() | 1;
    // An empty slot holds bytes that belong in another, so that nothing matches it.
    spellings_.assign(std::size_t{1} << bits, wanted.front());
    const auto takes_free_slot = [&](const Spelling& spelling) {
      const std::size_t slot = slot_of(spelling.bytes);
      return slot != slot_of(wanted.front().bytes) &&
             std::exchange(spellings_[slot], spelling).bytes == wanted.front().bytes;
    };
    if (std::all_of(wanted.begin() + 1, wanted.end(), takes_free_slot)) return;
  }
}

std::size_t ExactReader::parse(Input& text, std::uint64_t line, ReadTour& tour) const {
  const std::string_view ahead = text.peek(longest_);
  tour.restart(line, format_ == Format::grid);
  tour.squares.resize(board_.squares());
  return format_ == Format::grid ? parse_grid(ahead, tour) : parse_list(ahead, tour);
}

std::size_t ExactReader::parse_list(std::string_view text, ReadTour& tour) const {
  if (!text.starts_with(layout_.opening)) return 0;
  const char *at = text.data() + layout_.opening.size(), *const end = text.data() + text.size();
  const char separator = layout_.separator.front();
  const std::size_t all_but_last = tour.squares.size() - 1;
  Square* const squares = tour.squares.data();
  std::uint64_t mismatch = 0;
  const auto look_up = [&, table = spellings_.data()](std::uint64_t bytes) {
    const Spelling& spelling = table[slot_of(bytes)];
    mismatch |= spelling.bytes ^ bytes;
    return spelling.square;
  };
  if (const int width = width_; width > 0) {
    if (static_cast<std::size_t>(end - at) < all_but_last * width) return 0;
    for (std::size_t i = 0; i < all_but_last; ++i, at += width) squares[i] = look_up(first_bytes(load_word(at), width));
  } else {
    for (std::size_t i = 0; i < all_but_last && at <= end; ++i) {
      const std::uint64_t word = load_word(at);
      const int length = length_through(word, separator);
      squares[i] = look_up(first_bytes(word, length));
      at += length;
    }
  }
  if (at >= end) return 0;

  // The last entry has the closing in place of a separator.
  const std::uint64_t word = load_word(at);
  const int length = length_through(word, layout_.closing_if_open.front()) - 1;
  if (length == 0 || at + length >= end) return 0;
  squares[all_but_last] = look_up(first_bytes(word, length) | std::uint64_t(separator) << 8 * length);
  const std::string_view rest(at + length, end);
  tour.said_closed = !rest.starts_with(layout_.closing_if_open);
  const std::string_view closing = tour.said_closed ? layout_.closing_if_closed : layout_.closing_if_open;
  return mismatch == 0 && rest.starts_with(closing) ? rest.data() + closing.size() - text.data() : 0;
}

std::size_t ExactReader::parse_grid(std::string_view text, ReadTour& tour) const {
  const int rows = board_.rows(), cols = board_.cols(), width = width_;
  const std::size_t size = static_cast<std::size_t>(cols * width + 1) * rows;
  if (text.size() < size || (text.size() > size && text[size] != '\n')) return 0;
  // Holes go to a place of their own before the first step. A step that is missing leaves its place marked.
  constexpr Square kUnset = -1;
  Square by_step[kMostCells + 1];
  std::fill_n(by_step, board_.squares() + 1, kUnset);
  std::uint64_t mismatch = 0;
  int holes = 0;
  const char* at = text.data();
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col, at += width) {
      const std::uint64_t bytes = first_bytes(load_word(at), width);
      const Spelling& spelling = spellings_[slot_of(bytes)];
      mismatch |= spelling.bytes ^ bytes;
      by_step[spelling.square - kHoleStep] = row * cols + col;
      holes += spelling.square == kHoleStep ? 1 : 0;
    }
    mismatch |= *at++ ^ '\n';
    if (row > 0) tour.lines.push_back({row * cols, tour.line() + row});
  }
  Square any_unset = 0;
  for (int step = 0; step < board_.squares(); ++step) any_unset |= tour.squares[step] = by_step[step + 1];
  if (mismatch != 0 || any_unset < 0 || holes != std::ssize(board_.holes())) return 0;
  return std::min(size + 1, text.size());
}

}  // namespace ktour
