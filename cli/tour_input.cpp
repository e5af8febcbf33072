#include "cli/tour_input.hpp"

#include <fmt/format.h>

namespace ktour::cli {

TourInput::TourInput(const Options& options, const Control& control) : name_(name_of_input(options.operand)) {
  ReadOptions reading;
  if (const auto& text = options.input_format) {
    blaming("input-format", *text, [&] { reading.format = parse_input_format(*text); });
  }
  if (options.map == "-" && options.operand == "-") throw InputError("the map and the tours cannot both be '-'");
  if (options.board || options.map) {
    problem_ = problem_from(options);
    reading.board = problem_.board;
  }
  ByteSource source = file_source(options.operand, control);
  try {
    reader_ = std::make_unique<TourReader>(std::move(source), reading, control);
  } catch (const InputError& error) {
    blame_file(error);
  }
  if (!reading.board) problem_ = problem_on({reader_->reading().board}, options);
}

void TourInput::blame_file(const InputError& error) const {
  throw InputError(fmt::format("{}: {}", name_, error.what()));
}

bool TourInput::next(ReadTour& tour) {
  try {
    return reader_->next(tour);
  } catch (const InputError& error) {
    blame_file(error);
  }
}

std::string TourInput::account() const {
  std::string text = "read as " + reader_->description();
  if (const std::uint64_t lines = reader_->other_lines(); lines > 0) {
    text += fmt::format("; {} of other text passed over", counted(lines, "line"));
  }
  if (const std::string remark = reader_->remark(); !remark.empty()) text += fmt::format(" ({})", remark);
  return text;
}

std::string describe_tour(const Board& board, std::span<const Square> tour, bool closed) {
  return fmt::format("{}, on {}, from {} to {}", closed ? "closed" : "open", describe(board),
                     square_name(board, tour.front()), square_name(board, tour.back()));
}

}  // namespace ktour::cli
