#include "import/array_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "format/format.hpp"
#include "import/pasted/list.hpp"

namespace ktour {
namespace {

using pasted::Judgement, pasted::Kind, pasted::Likeness;

std::uint8_t greatest_of(const std::uint8_t* bytes, std::size_t count) {
  std::uint8_t greatest = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) greatest = bytes[i] > greatest ? bytes[i] : greatest;
  return greatest;
}

}  // namespace

ArrayReader::ArrayReader(ByteWindow input, const ReadOptions& options, const Control& control)
    : input_(std::move(input)), options_(options), is_raw_(options.format == InputFormat::raw) {
  if (is_raw_) {
    if (is_npy(input_)) throw InputError("this is a NumPy array; leave out ‹input-format raw›");
    found_ = {Likeness::whole, {options.board.value_or(options.board_of(8, 8)), InputFormat::raw, 0}};
    header_.item_size = npy_item_size(reading().board);
    part_.width = reading().board.squares();
    are_indexes_ = true;
    return;
  }
  header_ = read_npy_header(input_);
  is_unfilled_ = header_.item_size > 0;
  if (header_.item_size == 0 || header_.values == 0) return;
  if (header_.is_fortran_order) {
    if (header_.values * header_.item_size > control.memory / 2)
      throw ResourceError("an array in Fortran order is held whole, and this one fills the cap; raise ‹memory›");
    input_ = in_c_order(std::move(input_), header_);
  }
  choose_reading(control);
  are_indexes_ = reading().format == InputFormat::indexes && std::cmp_equal(part_.size(), reading().board.squares());
}

// The likeliest comes first.
std::vector<ArrayReader::TourShape> ArrayReader::part_shapes() {
  const std::vector<std::uint64_t>& shape = header_.shape;
  const std::uint64_t width = shape.back();
  std::vector<TourShape> shapes{{1, width}};
  if (shape.size() == 1) {
    // Tours one after another: the second begins at the first number that comes again.
    constexpr std::size_t kLongest = 1 << 16;
    const std::string_view bytes = input_.peek(std::min(width, kLongest) * header_.item_size);
    const std::size_t most = std::min(bytes.size() / header_.item_size, kLongest);
    std::set<std::int64_t> seen;
    while (seen.size() < most && seen.insert(header_.value_at(&bytes[seen.size() * header_.item_size])).second)
      continue;
    if (seen.size() > 2 && seen.size() < width && width % seen.size() == 0) shapes.push_back({1, seen.size()});
  }
  if (shape.size() == 1 || options_.is_graph()) return shapes;
  const std::uint64_t rows = shape.end()[-2], cols = options_.board ? options_.board->cols() : 0;
  const bool fits_row = options_.board && std::cmp_equal(width, options_.board->squares());
  const bool is_grid = !fits_row && (shape.size() > 2 || width == cols);
  shapes.insert(is_grid ? shapes.begin() : shapes.end(), {rows, width});
  if (width <= 3)
    shapes.insert(width == 2 && width != cols && !fits_row ? shapes.begin() : shapes.end(), {rows, width, true});
  // Grids one below another.
  const std::uint64_t height = options_.board ? options_.board->rows() : width;
  if (rows > height && rows % height == 0) shapes.push_back({height, width});
  return shapes;
}

void ArrayReader::choose_reading(const Control& control) {
  constexpr std::size_t kMostParts = 64, kMostBytes = 4 << 20, kBytesForEachEntry = 48, kSmall = 1 << 16;
  const std::vector<TourShape> shapes = part_shapes();
  part_ = shapes.front();
  std::int64_t greatest = 0, values_seen = 0;
  for (const TourShape& shape : shapes) {
    // A large grid has large steps, which a batch of small tours has not.
    if (shape.size() > 3 * Board::kMostCells ||
        (shape.size() > kSmall && !shape.in_pairs && 4 * greatest < values_seen))
      continue;
    if (shape.size() * kBytesForEachEntry > control.memory)
      throw ResourceError(fmt::format("a tour of {} fills the cap; raise ‹memory›", counted(shape.size(), "number")));
    const std::size_t bytes = shape.size() * header_.item_size,
                      end = std::min(header_.values * header_.item_size, kMostBytes);
    for (std::size_t at = 0, parts = 0; at < end && parts < kMostParts; at += bytes) {
      const std::string_view ahead = input_.peek(at + bytes);
      if (ahead.size() < at + bytes) refuse_as_cut();
      if (at > 0 && ahead.substr(at, bytes) == ahead.substr(at - bytes, bytes)) continue;
      ++parts;
      for (std::size_t i = at; i < at + bytes; i += header_.item_size, ++values_seen) {
        greatest = std::max(greatest, std::min(header_.value_at(&ahead[i]), Board::kMostCells));
        is_unfilled_ = is_unfilled_ && ahead.substr(i, header_.item_size) == ahead.substr(0, header_.item_size);
      }
      Judgement found = judge_part(&ahead[at], shape);
      const bool is_whole = found.likeness == Likeness::whole;
      if (!found.parts.empty() || found.likeness < Likeness::shape || (!is_whole && found.likeness <= found_.likeness))
        continue;
      found_ = std::move(found);
      part_ = shape;
      // The first row of a king's grid may be a tour of a tiny board.
      if (is_whole && (options_.board || shape.size() >= pasted::kSmallestTour)) return;
      if (is_whole) break;
    }
  }
  if (found_.likeness == Likeness::none) found_.reading = plain_reading();
}

Judgement ArrayReader::judge_part(const char* bytes, const TourShape& shape) const {
  ReadOptions options = options_;
  const bool is_automatic = options.format == InputFormat::automatic;
  if (is_automatic && shape.rows == 1) options.format = InputFormat::indexes;
  if (!options_.is_graph()) {
    const pasted::Items entries = entries_of(bytes, shape, /*by_name=*/false);
    const Judgement found = pasted::judge(entries, {}, options);
    return found.likeness == Likeness::whole || options.format == options_.format
               ? found
               : pasted::judge(entries, {}, options_);
  }
  Judgement best;
  for (const InputFormat format : {InputFormat::indexes, InputFormat::squares}) {
    if (!is_automatic && format != options_.format) continue;
    const Reading reading{*options_.board, InputFormat::indexes, 0};
    ReadTour tour;
    pasted::read_list(entries_of(bytes, shape, format == InputFormat::squares), reading, {}, tour);
    std::ranges::sort(tour.squares);
    const auto distinct = std::unique(tour.squares.begin(), tour.squares.end()) - tour.squares.begin();
    const Likeness likeness = distinct == reading.board.squares() && shape.size() <= tour.squares.size() + 1
                                  ? Likeness::whole
                              : 2 * distinct > reading.board.squares() ? Likeness::shape
                                                                       : Likeness::none;
    if (likeness > best.likeness) best = {likeness, {reading.board, format, 0}};
  }
  return best;
}

// What the shape alone suggests, for an array that shows no tour.
Reading ArrayReader::plain_reading() const {
  const bool is_grid = part_.rows > 1 && !part_.in_pairs;
  const InputFormat format = part_.in_pairs ? InputFormat::pairs : is_grid ? InputFormat::grid : InputFormat::indexes;
  if (options_.board) return {*options_.board, format, 0};
  const std::uint64_t cells = std::min<std::uint64_t>(part_.in_pairs ? part_.rows : part_.size(), Board::kMostCells);
  const std::uint64_t cols = is_grid ? std::min(part_.width, cells) : pasted::likely_width({}, 0, cells, options_);
  return {options_.board_of(static_cast<int>(cells / cols), static_cast<int>(cols)), format, 0};
}

bool ArrayReader::shows_tours() const {
  const bool has_many_rows = header_.shape.size() > 1 && !part_.in_pairs;
  return found_.likeness >= (has_many_rows ? Likeness::shape : Likeness::attempt);
}

pasted::Items ArrayReader::entries_of(const char* bytes, const TourShape& shape, bool by_name) const {
  constexpr std::int64_t kBeyond = Board::kMostCells + 1;
  const auto value = [&](std::uint64_t row, std::uint64_t col) {
    const std::int64_t number = header_.value_at(bytes + (row * shape.width + col) * header_.item_size);
    return static_cast<int>(by_name ? options_.board->find_vertex(std::to_string(number)).value_or(-1)
                                    : std::min(number, kBeyond));
  };
  pasted::Items entries;
  for (std::uint64_t row = 0; row < shape.rows; ++row) {
    const auto line = static_cast<std::uint32_t>(rows_read_ + row + 1);
    for (std::uint64_t col = shape.in_pairs ? shape.width - 1 : 0; col < shape.width; ++col) {
      pasted::Item& entry = entries.emplace_back(pasted::Item{.x = value(row, col), .line = line});
      if (shape.in_pairs) entry = {value(row, col - 1), entry.x, line, Kind::pair};
      if (entry.x < 0 || entry.y < 0) entry = {-1, 0, line, Kind::blank};
      entry.gap = col == 0 || shape.in_pairs ? pasted::kLine : 0;
    }
  }
  return entries;
}

// The fast path. False if an index is off the board.
inline bool ArrayReader::read_indexes(const char* bytes, Tour& squares) const {
  const std::size_t length = part_.size();
  squares.resize(length);
  const auto* const items = reinterpret_cast<const unsigned char*>(bytes);
  const int base = reading().base;
  unsigned greatest = 0;
  if (header_.kind == 'u' && header_.item_size == 1 && base == 0) {
    greatest = greatest_of(items, length);
    std::copy_n(items, length, squares.data());
  } else {
    const bool are_short = header_.kind == 'u' && header_.item_size == 2 && !header_.is_big_endian;
    Square* const out = squares.data();
    for (std::size_t i = 0; i < length; ++i) {
      out[i] = (are_short ? items[2 * i] | items[2 * i + 1] << 8
                          : static_cast<Square>(
                                std::min(header_.value_at(bytes + i * header_.item_size), Board::kMostCells + 1))) -
               base;
      greatest = std::max<unsigned>(greatest, out[i]);
    }
  }
  return greatest < static_cast<unsigned>(reading().board.cells());
}

void ArrayReader::refuse_as_cut() {
  const std::uint64_t row = (values_read_ + input_.peek().size() / header_.item_size) / part_.width + 1;
  if (!is_raw_)
    refuse_array(fmt::format("is cut short: it ends in row {} of {}", with_commas(row),
                             with_commas(header_.values / part_.width)));
  throw InputError(fmt::format(
      "the raw bytes end within row {}, where a row has {}; they are cut short, or need their ‹board› or ‹map›",
      with_commas(row), counted(part_.width * header_.item_size, "byte")));
}

void ArrayReader::require_readable() const {
  if (header_.item_size == 0)
    refuse_array(fmt::format("has the type {}; save whole numbers", quote(header_.type_name)));
  if (part_.size() > 3 * Board::kMostCells)
    refuse_array(fmt::format("holds no tour: that has at most {} squares", with_commas(Board::kMostCells)));
  if (header_.values > 0) pasted::require_shown_board(found_, options_, "row 1");
}

void ArrayReader::read_entries(const char* bytes, ReadTour& tour) const {
  Reading by_index = reading();
  const bool by_name = by_index.format == InputFormat::squares;
  if (by_name) by_index.format = InputFormat::indexes;
  pasted::read_block(entries_of(bytes, part_, by_name), by_index, {}, options_, tour);
}

bool ArrayReader::next(ReadTour& tour) {
  if (rows_read_ == 0) require_readable();
  if (is_raw_ ? input_.peek().empty() : values_read_ == header_.values) {
    if (!input_.peek().empty()) refuse_array("has more bytes than its header says; give one array at a time");
    return false;
  }
  const std::size_t size = part_.size() * header_.item_size;
  const std::string_view ahead = input_.peek(size);
  if (ahead.size() < size) refuse_as_cut();
  tour.restart(rows_read_ + 1);
  if (!are_indexes_ || !read_indexes(ahead.data(), tour.squares)) read_entries(ahead.data(), tour);
  pass(1);
  return true;
}

ByteRows ArrayReader::next_rows(std::size_t most) {
  if (!are_indexes_ || header_.kind != 'u' || header_.item_size != 1 || reading().base != 0 || part_.rows != 1)
    return {};
  const std::string_view ahead = input_.peek(0);
  const std::size_t bytes = is_raw_ ? ahead.size() : std::min(ahead.size(), header_.values - values_read_);
  ByteRows rows{reinterpret_cast<const std::uint8_t*>(ahead.data()), std::min(most, bytes / part_.width), part_.width,
                rows_read_ + 1};
  while (rows.count > 0 && greatest_of(rows.squares, rows.count * rows.length) >= reading().board.cells())
    rows.count /= 2;
  pass(rows.count);
  return rows;
}

void ArrayReader::pass(std::size_t parts) {
  input_.skip(parts * part_.size() * header_.item_size);
  values_read_ += parts * part_.size();
  rows_read_ += parts * part_.rows;
}

}  // namespace ktour
