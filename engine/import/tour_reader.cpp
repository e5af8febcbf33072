// Input that opens with a tour just as ktour writes it goes to the exact reader, for as long as it stays so. All else,
// and the rest of a file from its first odd byte on, goes to the reader of pasted text, which can say what is wrong.
#include "import/tour_reader.hpp"

#include <utility>

#include "import/decompress.hpp"
#include "import/exact_reader.hpp"
#include "import/npy_reader.hpp"
#include "import/pasted/reader.hpp"
#include "import/plain_text.hpp"

namespace ktour {

class TourReader::State {
 public:
  State(ByteWindow input, const ReadOptions& options, Control control) : control_(std::move(control)) {
    compressed = is_zstd(input);
    if (compressed) input = decompressed(std::move(input));
    is_array = is_npy(input);
    if (is_array) {
      array_.emplace(std::move(input));
      if (opens_as_written(*array_, options)) return;
      text_.emplace(std::move(*array_).as_text());
      array_.reset();
    } else {
      // What ktour wrote needs no decoding, unless an editor has saved it since.
      text_.emplace(std::move(input));
      if (opens_as_written(*text_, options)) return;
      decode();
      if (opens_as_written(*text_, options)) return;
    }
    reading = pasted.emplace(std::move(*text_), line_, options.format, options.board, control_).guessed().reading;
  }

  bool next(ReadTour& tour) {
    if (array_) return array_->next(reading.board, tour);
    if (exact_ && text_) {
      if (const std::size_t bytes = exact_->parse(*text_, line_, tour); bytes > 0) {
        text_->skip(bytes);
        line_ += exact_->lines_per_tour();
        return true;
      }
      decode();
      pasted.emplace(std::move(*text_), line_, reading, control_);
      exact_.reset();
    }
    return pasted && pasted->next(tour);
  }

  Reading reading;
  bool compressed = false, is_array = false;
  std::optional<pasted::Reader> pasted;

 private:
  void decode() {
    if (!std::exchange(is_decoded_, true)) text_ = plain_text(std::move(*text_));
  }

  // The reading of the first tour in an opening, if that is a knight's path.
  std::optional<Reading> sure_reading(std::string_view opening, const ReadOptions& options) const {
    try {
      const pasted::Reader reader(ByteWindow(memory_source(opening)), 1, options.format, options.board, control_);
      if (reader.guessed().sure) return reader.guessed().reading;
    } catch (const InputError&) {
      // The whole text will show whether that is a fault, or comes from cutting it.
    }
    return std::nullopt;
  }

  bool opens_as_written(NpyReader& array, ReadOptions options) {
    if (array.row_length() > ExactReader::kMostCells) return false;
    if (options.format != InputFormat::automatic && options.format != InputFormat::indexes) return false;
    options.format = InputFormat::indexes;
    const auto found = sure_reading(array.first_row(), options);
    if (!found || found->base != 0 || static_cast<std::uint64_t>(found->board.squares()) != array.row_length()) {
      return false;
    }
    reading = *found;
    return true;
  }

  bool opens_as_written(ByteWindow& text, const ReadOptions& options) {
    constexpr std::size_t kOpening = 10 * ExactReader::kMostCells;
    // Every shard of grids but the first opens with an empty line.
    if (text.opens_with("\n ")) {
      text.skip(1);
      ++line_;
    }
    std::optional<Board> board = options.board;
    if (!board) {
      if (auto found = sure_reading(text.peek(kOpening).substr(0, kOpening), options)) board = std::move(found->board);
    }
    if (!board || board->cells() > ExactReader::kMostCells) return false;
    ReadTour first;
    for (const Format format : {Format::moves, Format::grid, Format::csv, Format::jsonl}) {
      reading = {*board, parse_input_format(name_of(format)), format == Format::csv ? 0 : 1};
      if (options.format != InputFormat::automatic && options.format != reading.format) continue;
      if (exact_.emplace(*board, format).parse(text, 1, first) > 0 && pasted::looks_whole(first, *board)) return true;
    }
    exact_.reset();
    return false;
  }

  Control control_;
  std::optional<ByteWindow> text_;
  std::optional<NpyReader> array_;
  std::optional<ExactReader> exact_;
  std::uint64_t line_ = 1;
  bool is_decoded_ = false;
};

TourReader::TourReader(ByteSource source, const ReadOptions& options, const Control& control)
    : state_(std::make_unique<State>(ByteWindow(std::move(source)), options, control)) {}

TourReader::~TourReader() = default;

const Reading& TourReader::reading() const { return state_->reading; }

std::string TourReader::description() const {
  std::string text = describe(reading()) + (state_->is_array ? ", in a NumPy array" : "") +
                     (state_->compressed ? ", compressed with zstd" : "");
  if (other_lines() > 0) text += fmt::format("; {} of other text passed over", counted(other_lines(), "line"));
  return remark().empty() ? text : fmt::format("{} ({})", text, remark());
}

std::string TourReader::remark() const { return state_->pasted ? state_->pasted->guessed().remark : ""; }
std::string_view TourReader::line_noun() const { return state_->is_array ? "row" : "line"; }
std::uint64_t TourReader::other_lines() const { return state_->pasted ? state_->pasted->other_lines() : 0; }
bool TourReader::next(ReadTour& tour) { return state_->next(tour); }

}  // namespace ktour
