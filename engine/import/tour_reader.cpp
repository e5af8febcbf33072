// Arrays and TSPLIB files name their formats, and have readers of their own. Text that opens with a tour just as ktour
// writes it goes to the exact reader, for as long as it stays so. All else, and the rest of a file from its first odd
// byte on, goes to the reader of pasted text, which can say what is wrong.
#include "import/tour_reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "import/array_reader.hpp"
#include "import/decompress.hpp"
#include "import/exact_reader.hpp"
#include "import/npz_archive.hpp"
#include "import/pasted/reader.hpp"
#include "import/plain_text.hpp"
#include "import/tsplib_tour_reader.hpp"
#include "import/vertex_reader.hpp"

namespace ktour {

// The tours of one text or one array.
class TourReader::Stream {
 public:
  Stream(ByteWindow input, const ReadOptions& options, const Control& control) : options_(options), control_(control) {
    compressed = is_zstd(input);
    if (compressed) input = decompressed(std::move(input), control.memory);
    if (is_npy(input) || options.format == InputFormat::raw) {
      array.emplace(std::move(input), options, control);
      return;
    }
    // What ktour wrote needs no decoding, unless an editor has saved it since.
    text_.emplace(std::move(input));
    if (text_opens_as_written()) return;
    decode();
    if (is_tsplib_tour(*text_)) {
      pasted = std::make_unique<TsplibTourReader>(std::move(*text_), line_, options);
    } else if (!text_opens_as_written()) {
      pasted = reader_of(std::move(*text_));
    }
  }

  bool next(ReadTour& tour) {
    if (array) return array->next(tour);
    if (exact_ && text_) {
      if (const std::size_t bytes = exact_->parse(*text_, line_, tour); bytes > 0) {
        text_->skip(bytes);
        line_ += exact_->lines_per_tour();
        ++written_.count;
        return true;
      }
      if (text_->peek().empty()) return false;
      decode();
      pasted = reader_of(std::move(*text_));
      pasted->carry_on(written_);
      exact_.reset();
    }
    return pasted && pasted->next(tour);
  }

  ByteRows next_rows(std::size_t most) {
    if (array) return array->next_rows(most);
    const ByteRows rows = exact_ && text_ ? exact_->take_rows(*text_, line_, most, options_.isa) : ByteRows();
    line_ += rows.count;
    written_.count += rows.count;
    return rows;
  }

  const Reading& reading() const { return array ? array->reading() : pasted ? pasted->reading : written_.reading; }

  bool compressed = false;
  std::optional<ArrayReader> array;
  std::unique_ptr<TextReader> pasted;

 private:
  std::unique_ptr<TextReader> reader_of(ByteWindow text) const {
    if (options_.is_graph()) return std::make_unique<VertexReader>(std::move(text), line_, options_);
    return std::make_unique<pasted::Reader>(std::move(text), line_, options_, control_);
  }

  void decode() {
    if (!std::exchange(is_decoded_, true) && text_)
      text_ = plain_text(std::move(*text_), options_.board.value_or(Board()));
  }

  // The board of the first tour in an opening, if that is a whole path.
  std::optional<Board> board_shown_by(std::string_view opening) const {
    try {
      const auto reader = reader_of(ByteWindow(memory_source(opening)));
      if (ReadTour first; reader->next(first) && is_whole_path(first, reader->reading.board))
        return reader->reading.board;
    } catch (const InputError&) {
      // The whole text will show whether that is a fault, or comes from cutting it.
    }
    return std::nullopt;
  }

  bool text_opens_as_written() {
    constexpr std::size_t kOpening = 10 * ExactReader::kMostCells;
    if (!text_) return false;
    ByteWindow& text = *text_;
    // Every shard of grids but the first opens with an empty line.
    if (text.opens_with("\n ")) {
      text.skip(1);
      ++line_;
    }
    const std::optional<Board> board =
        options_.board ? options_.board : board_shown_by(text.peek(kOpening).substr(0, kOpening));
    if (!board) return false;
    for (const Format format : {Format::moves, Format::grid, Format::csv, Format::jsonl}) {
      const Reading reading{*board, parse_input_format(name_of(format)), format == Format::csv ? 0 : 1};
      if (options_.format != InputFormat::automatic && options_.format != reading.format) continue;
      if (!ExactReader::serves(*board, format)) continue;
      ReadTour first;
      const std::size_t bytes = exact_.emplace(*board, format).parse(text, 1, first);
      if (bytes == 0 || !is_whole_path(first, *board)) continue;
      written_ = {reading, 0, first.squares, std::string(text.peek().substr(0, bytes))};
      return true;
    }
    exact_.reset();
    return false;
  }

  const ReadOptions& options_;
  const Control& control_;
  std::optional<ByteWindow> text_;
  std::optional<ExactReader> exact_;
  WrittenTours written_;
  std::uint64_t line_ = 1;
  bool is_decoded_ = false;
};

TourReader::TourReader(ByteSource source, const ReadOptions& options, const Control& control)
    : options_(options), control_(control) {
  if (options.board) {
    options_.piece = options.board->piece();
    options_.wrap = options.board->wrap();
  }
  if (options.is_graph() && (options.format == InputFormat::grid || has_pairs(options.format))) {
    throw InputError(fmt::format("‹input-format {}› needs rows and columns, so it cannot be used with ‹graph›",
                                 name_of(options.format)));
  }
  ByteWindow input(std::move(source));
  if (is_zip(input)) {
    archive_ = std::make_unique<NpzArchive>(std::move(input));
  } else {
    stream_ = std::make_unique<Stream>(std::move(input), options_, control_);
  }
  if (read(first_.emplace())) return;
  if (options.is_graph())
    throw InputError("there is no tour in it; a tour of a graph lists its vertices, by name or by index from 0");
  throw InputError(
      options.format == InputFormat::automatic
          ? "there is no tour in it; a tour is a grid of step numbers, or a list of squares: names such as a1, (row, "
            "column) pairs or indexes"
          : fmt::format("there is no tour in it; nothing fits ‹input-format {}›", name_of(options.format)));
}

TourReader::~TourReader() = default;

// Goes on to the next array of an .npz file that shows tours, and puts the others aside.
bool TourReader::open_next_array() {
  while (const auto name = archive_ && !has_ended_ ? archive_->next_array() : std::nullopt) {
    auto stream = std::make_unique<Stream>(archive_->bytes(), options_, control_);
    if (!stream->array) throw InputError(fmt::format("{} is no NumPy array", quote(*name)));
    if (!stream->array->shows_tours()) {
      other_arrays_.add(*name, *stream->array);
      continue;
    }
    other_arrays_.note_tours(*stream->array);
    stream_ = std::move(stream);
    array_name_ = *name;
    return true;
  }
  return false;
}

bool TourReader::read(ReadTour& tour) {
  constexpr std::size_t kMostReadings = 4;
  if (stream_ && !has_ended_ && stream_->next(tour)) {
    if (!readings_.empty() && !stream_->pasted) return true;
  } else if (!open_next_array() || !stream_->next(tour)) {
    has_ended_ = true;
    return other_arrays_.next_unfilled(tour, array_name_);
  }
  std::string words = describe(reading());
  if (readings_.size() < kMostReadings && std::ranges::count(readings_, words) == 0)
    readings_.push_back(std::move(words));
  return true;
}

bool TourReader::next(ReadTour& tour) {
  if (!first_) return read(tour);
  tour = std::move(*first_);
  first_.reset();
  return true;
}

ByteRows TourReader::next_rows(std::size_t most) {
  return first_ || has_ended_ ? ByteRows() : stream_->next_rows(std::min(most, ByteRows::kMost));
}

const Reading& TourReader::reading() const { return stream_->reading(); }
const std::string& TourReader::array_name() const { return array_name_; }

std::string TourReader::description() const {
  std::string text = fmt::format("{}{}{}", fmt::join(readings_, ", and as "),
                                 archive_                                                ? ", in an .npz file"
                                 : stream_->array && options_.format != InputFormat::raw ? ", in a NumPy array"
                                                                                         : "",
                                 stream_->compressed ? ", compressed with zstd" : "");
  if (const std::uint64_t lines = stream_->pasted ? stream_->pasted->other_lines() : 0; lines > 0)
    text += fmt::format("; {} of other text passed over", counted(lines, "line"));
  if (other_arrays_.size() > 0)
    text += fmt::format("; {} without a tour passed over", counted(other_arrays_.size(), "array"));
  return remark().empty() ? text : fmt::format("{} ({})", text, remark());
}

std::string TourReader::remark() const { return stream_->pasted ? stream_->pasted->remark : ""; }
std::string_view TourReader::line_noun() const { return stream_->array ? "row" : "line"; }

}  // namespace ktour
