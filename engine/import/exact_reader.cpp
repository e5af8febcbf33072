// An entry is at most eight bytes, so one load holds it. A table without collisions, made from the writer's own
// spellings, turns it into its square or step, and the comparison with the table's bytes is the whole syntax check.
#include "import/exact_reader.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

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

std::uint64_t first_bytes(std::uint64_t word, std::size_t count) {
  static constexpr std::uint64_t kMasks[] = {
      0, 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF, UINT64_MAX};
  return word & kMasks[count];
}

// A bit for each byte of the word that equals `byte`.
std::uint64_t bytes_equal(std::uint64_t word, char byte) {
  constexpr std::uint64_t kOnes = 0x0101010101010101, kLow = 0x7F * kOnes, kGather = 0x0002040810204081;
  const std::uint64_t differences = word ^ kOnes * static_cast<unsigned char>(byte);
  return ~(((differences & kLow) + kLow) | differences | kLow) * kGather >> 56;
}

// The same for 64 bytes.
std::uint64_t bytes_equal_from(const char* bytes, char byte) {
  std::uint64_t found = 0;
#if defined(__SSE2__)
  for (int i = 0; i < 64; i += 16) {
    const __m128i sixteen = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes + i));
    found |= std::uint64_t(_mm_movemask_epi8(_mm_cmpeq_epi8(sixteen, _mm_set1_epi8(byte)))) << i;
  }
#else
  for (int i = 0; i < 64; i += 8) found |= bytes_equal(load_word(bytes + i), byte) << i;
#endif
  return found;
}

constexpr std::size_t kShortName = 3;  // a letter, a digit and a separator

// False unless all are names of cells, each with its separator after it. Without a branch, it vectorises.
KTOUR_INLINE bool read_short_names(const std::uint8_t* __restrict text, const std::uint8_t* __restrict separators,
                                   std::size_t count, const Board& board, std::uint8_t* __restrict squares) {
  using Byte = std::uint8_t;
  const auto rows = static_cast<Byte>(board.rows()), cols = static_cast<Byte>(board.cols());
  Byte last_row = 0, last_col = 0, mismatch = 0;
  for (std::size_t i = 0; i < count; ++i, text += kShortName) {
    const auto col = static_cast<Byte>(text[0] - 'a'), row = static_cast<Byte>('0' + rows - text[1]);
    last_row = row > last_row ? row : last_row;
    last_col = col > last_col ? col : last_col;
    mismatch |= text[2] ^ separators[i];
    squares[i] = static_cast<Byte>(row * cols + col);
  }
  return last_row < rows && last_col < cols && mismatch == 0;
}

}  // namespace

// Works on copies, which can stay in registers.
class ExactReader::Lookup {
 public:
  explicit Lookup(const ExactReader& reader)
      : table_(reader.spellings_.data()), multiplier_(reader.multiplier_), shift_(reader.shift_) {}

  std::size_t slot_of(std::uint64_t bytes) const { return bytes * multiplier_ >> shift_; }

  int operator()(std::uint64_t bytes) {
    const Spelling& spelling = table_[slot_of(bytes)];
    mismatch_ |= spelling.bytes ^ bytes;
    return spelling.meaning;
  }

  bool all_known() const { return mismatch_ == 0; }

 private:
  const Spelling* table_;
  std::uint64_t multiplier_, mismatch_ = 0;
  int shift_;
};

ExactReader::ExactReader(Board board, Format format)
    : board_(std::move(board)), format_(format), layout_(list_layout(format)) {
  tabulate_spellings();
}

bool ExactReader::serves(const Board& board, Format format) {
  constexpr int kMostNames = 512;
  if (!board.is_graph() || format == Format::csv) return board.cells() <= kMostCells;
  const std::size_t longest = sizeof(std::uint64_t) - (format == Format::jsonl ? 3 : 1);
  return format != Format::grid && board.cells() <= kMostNames &&
         std::ranges::all_of(board.vertex_names(), [&](const std::string& name) { return name.size() <= longest; });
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
    const Lookup lookup(*this);
    const auto takes_free_slot = [&](const Spelling& spelling) {
      const std::size_t slot = lookup.slot_of(spelling.bytes);
      return slot != lookup.slot_of(wanted.front().bytes) &&
             std::exchange(spellings_[slot], spelling).bytes == wanted.front().bytes;
    };
    if (std::all_of(wanted.begin() + 1, wanted.end(), takes_free_slot)) return;
  }
}

std::size_t ExactReader::parse(ByteWindow& text, std::uint64_t line, ReadTour& tour) const {
  const std::string_view ahead = text.peek(longest_);
  tour.restart(line, format_ == Format::grid);
  tour.squares.resize(board_.squares());
  return format_ == Format::grid ? parse_grid(ahead, tour) : parse_list(ahead, tour);
}

ByteRows ExactReader::take_rows(ByteWindow& text, std::uint64_t line, std::size_t most, Isa isa) {
  if (format_ != Format::moves || board_.is_graph() || board_.rows() > 9 || board_.cols() > 26) return {};
  const std::string_view ahead = text.peek(0);
  const std::size_t length = board_.squares(), count = std::min(most, ahead.size() / (kShortName * length));
  while (separators_.size() < count * length)
    separators_.push_back((separators_.size() + 1) % length == 0 ? '\n' : ' ');
  squares_.resize(separators_.size());
  bool are_names = false;
  run_with_isa<Isa::avx2>(isa, [&](auto /*isa*/) KTOUR_INLINE_LAMBDA {
    are_names = read_short_names(reinterpret_cast<const std::uint8_t*>(ahead.data()), separators_.data(),
                                 count * length, board_, squares_.data());
  });
  if (!are_names) return {};
  text.skip(kShortName * count * length);
  return {squares_.data(), count, length, line};
}

std::size_t ExactReader::parse_list(std::string_view text, ReadTour& tour) const {
  if (!text.starts_with(layout_.opening)) return 0;
  const char *at = text.data() + layout_.opening.size(), *const end = text.data() + text.size();
  const char separator = layout_.separator.front();
  const std::size_t all_but_last = tour.squares.size() - 1;
  Square* const squares = tour.squares.data();
  Lookup look_up(*this);
  if (const int width = width_; width > 0) {
    if (static_cast<std::size_t>(end - at) < all_but_last * width) return 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < all_but_last; ++i, at += width) squares[i] = look_up(first_bytes(load_word(at), width));
  } else {
    // The separators are found first, so that no entry has to wait for the length of the one before.
    std::size_t i = 0;
    for (const char* block = at; i < all_but_last; block += 64) {
      if (block >= end) return 0;
      for (std::uint64_t found = bytes_equal_from(block, separator); found != 0 && i < all_but_last;
           found &= found - 1) {
        const char* const next = block + std::countr_zero(found) + 1;
        const auto length = static_cast<std::size_t>(next - at);
        if (length > 8) return 0;
        squares[i++] = look_up(first_bytes(load_word(at), length));
        at = next;
      }
    }
  }
  if (at >= end) return 0;

  // The last entry has the closing in place of a separator.
  const std::uint64_t word = load_word(at);
  const int length = std::countr_zero(bytes_equal(word, layout_.closing_if_open.front()));
  if (length == 0 || length >= 8 || at + length >= end) return 0;
  squares[all_but_last] = look_up(first_bytes(word, length) | std::uint64_t(separator) << 8 * length);
  const std::string_view rest(at + length, end);
  tour.said_closed = !rest.starts_with(layout_.closing_if_open);
  const std::string_view closing = tour.said_closed ? layout_.closing_if_closed : layout_.closing_if_open;
  return look_up.all_known() && rest.starts_with(closing) ? rest.data() + closing.size() - text.data() : 0;
}

std::size_t ExactReader::parse_grid(std::string_view text, ReadTour& tour) const {
  const int rows = board_.rows(), cols = board_.cols(), width = width_;
  const std::size_t size = static_cast<std::size_t>(cols * width + 1) * rows;
  if (text.size() < size || (text.size() > size && text[size] != '\n')) return 0;
  // Holes go to a place of their own before the first step. A step that is missing leaves its place marked.
  constexpr Square kUnset = -1;
  const int steps = board_.squares();
  Square by_step[kMostCells + 1];
  std::fill_n(by_step, steps + 1, kUnset);
  Lookup look_up(*this);
  const char* at = text.data();
  tour.lines.resize(rows);
  for (int row = 0, cell = 0; row < rows; ++row) {
    tour.lines[row] = {cell, tour.line() + row};
#pragma GCC unroll 4
    for (int col = 0; col < cols; ++col, at += width)
      by_step[look_up(first_bytes(load_word(at), width)) - kHoleStep] = cell++;
    if (*at++ != '\n') return 0;
  }
  Square any_unset = 0;
  for (int step = 0; step < steps; ++step) any_unset |= tour.squares[step] = by_step[step + 1];
  if (!look_up.all_known() || any_unset < 0) return 0;
  for (const Square hole : board_.holes()) {
    const char* const cell = text.data() + hole * width + hole / cols;
    if (look_up(first_bytes(load_word(cell), width)) != kHoleStep) return 0;
  }
  return std::min(size + 1, text.size());
}

}  // namespace ktour
