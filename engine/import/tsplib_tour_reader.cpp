#include "import/tsplib_tour_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "import/lexer.hpp"
#include "import/pasted/judge.hpp"
#include "import/pasted/list.hpp"
#include "import/plain_text.hpp"

namespace ktour {
namespace {

constexpr std::string_view kSection = "TOUR_SECTION", kBetweenWords = " \t,;:\"";

}  // namespace

bool is_tsplib_tour(ByteWindow& text) {
  constexpr std::size_t kLongestHeader = 1 << 14;
  const std::string_view header = text.peek(kLongestHeader).substr(0, kLongestHeader);
  const std::size_t at = header.find(kSection);
  return at != std::string_view::npos && (at == 0 || is_one_of(header[at - 1], " \t\n"));
}

TsplibTourReader::TsplibTourReader(ByteWindow text, std::uint64_t line, const ReadOptions& options)
    : text_(std::move(text)), options_(options), line_(line - 1) {
  const bool by_name = options.is_graph() && options.format != InputFormat::indexes;
  reading = {options.board.value_or(Board()), by_name ? InputFormat::squares : InputFormat::indexes,
             options.is_graph() ? 0 : 1};
  if (options.format == InputFormat::automatic || options.format == reading.format) return;
  throw InputError("this is a TSPLIB file, which says how it is read; leave out ‹input-format›");
}

// The next word of a TOUR_SECTION, whose end counts as -1. Nothing at the end of the text.
std::optional<std::string_view> TsplibTourReader::next_word() {
  for (;;) {
    const std::string_view word = take_word(rest_, kBetweenWords);
    if (word.empty()) {
      const auto line = next_line(text_, line_ + 1, kLongestTextLine + 16 * reading.board.squares());
      if (!line) return std::nullopt;
      ++line_;
      rest_ = *line;
    } else if (word == kSection || word == "EOF") {
      is_in_section_ = word == kSection;
      return "-1";
    } else if (is_in_section_ && !rest_.starts_with(':') && !rest_.starts_with(" :")) {
      return word;
    } else if (token_number(word) && word != "-1") {
      refuse_line(line_, fmt::format("{} stands outside a {}", quote(word), kSection));
    } else {
      if (word == "DIMENSION") dimension_ = token_number(take_word(rest_, kBetweenWords));
      rest_ = {};
      if (std::exchange(is_in_section_, false)) return "-1";
    }
  }
}

std::optional<Square> TsplibTourReader::square_of(std::string_view word) const {
  const std::optional<int> number = token_number(word);
  if (reading.format == InputFormat::squares) return reading.board.find_vertex(number ? std::to_string(*number) : word);
  const int cells = options_.board ? options_.board->cells() : static_cast<int>(Board::kMostCells);
  return number && *number >= reading.base && *number - reading.base < cells ? std::optional(*number - reading.base)
                                                                             : std::nullopt;
}

bool TsplibTourReader::next(ReadTour& tour) {
  std::optional<std::string_view> word = next_word();
  while (word == "-1") word = next_word();
  if (!word) return false;
  const std::optional<int> dimension = dimension_;
  tour.restart(line_);
  tour.squares.clear();
  std::string stray;
  for (; word && word != "-1"; word = next_word()) {
    if (!stray.empty()) continue;
    tour.note_line(static_cast<int>(tour.squares.size()), line_);
    tour.flaw_line = line_;
    if (std::ssize(tour.squares) > Board::kMostCells) refuse_line(line_, "the tour has no end");
    if (const auto square = square_of(*word)) {
      tour.squares.push_back(*square);
    } else {
      stray = quote(*word);
    }
  }
  if (!options_.board && !tour.squares.empty()) {
    pasted::Items indexes;
    for (const Square square : tour.squares) indexes.push_back({.x = square + 1});
    reading.board = pasted::fit_list(indexes, InputFormat::indexes, options_).value_or(reading).board;
    const bool fits = std::ranges::max(tour.squares) < reading.board.cells();
    const auto likeness =
        fits && is_whole_path(tour, reading.board) ? pasted::Likeness::whole : pasted::Likeness::attempt;
    pasted::require_shown_board({likeness, reading}, options_, fmt::format("line {}", tour.line()));
  }
  close_ring(tour, reading.board);
  tour.said_closed = true;
  if (!stray.empty()) {
    tour.flaw = off_board(tour.squares.size(), stray, reading.board);
  } else if (dimension && *dimension != std::ssize(tour.squares) &&
             std::ssize(tour.squares) == reading.board.squares()) {
    tour.flaw = fmt::format("it has {}, but its DIMENSION is {}", counted(tour.squares.size(), "step"),
                            with_commas(*dimension));
  }
  return true;
}

}  // namespace ktour
