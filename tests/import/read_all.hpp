// What the tests of the tour readers share.
#pragma once

#include <gmock/gmock.h>

#include "check/check.hpp"
#include "construct/construct.hpp"
#include "format/format.hpp"
#include "import/import.hpp"

namespace ktour::support {

struct Read {
  Reading reading;  // of the first tour
  std::vector<Tour> tours;
  std::vector<std::string> faults;  // "line 3: why"
  std::string remark;
};

inline Read read_from(ByteSource source, const ReadOptions& options = {}) {
  TourReader reader(std::move(source), options);
  Read read{.reading = reader.reading(), .remark = with_flags(reader.remark())};
  for (ReadTour tour; reader.next(tour);) {
    read.tours.push_back(tour.squares);
    const auto fault = Verifier({reader.reading().board}).check_read(tour);
    if (fault) read.faults.push_back("line " + std::to_string(fault->line) + ": " + fault->why);
  }
  return read;
}

inline Read read_all(std::string_view text, const ReadOptions& options = {}) {
  return read_from(memory_source(text), options);
}

// The tours of a text in which nothing is wrong; else none.
inline std::vector<Tour> accepted(std::string_view text, const ReadOptions& options = {}) {
  try {
    Read read = read_all(text, options);
    return read.faults.empty() ? read.tours : std::vector<Tour>{};
  } catch (const InputError&) {
    return {};
  }
}

// Tours from random starts. The board must have a tour.
inline std::vector<Tour> some_tours(const Board& board, std::size_t count, Random& random) {
  std::vector<Tour> tours;
  while (tours.size() < count) {
    Problem problem{board};
    const auto start = static_cast<Square>(random.below(board.cells()));
    if (board.is_hole(start)) continue;
    problem.pin_start(start);
    if (Solution solution = solve(problem, random.next()); solution.found()) tours.push_back(std::move(solution.tour));
  }
  return tours;
}

// As ktour writes them.
inline std::string written(const Board& board, const std::vector<Tour>& tours, Format format) {
  std::string text = format == Format::npy ? npy_header(board, tours.size()) : "";
  for (const Tour& tour : tours) {
    if (format == Format::grid && !text.empty()) text += '\n';
    write_tour(board, tour, format, [&](std::string_view piece) { text += piece; });
  }
  return text;
}

inline auto is_refused_with(const std::string& words) {
  const auto message = [](const InputError& error) { return with_flags(marked_text(error)); };
  return ::testing::Throws<InputError>(::testing::ResultOf(message, ::testing::HasSubstr(words)));
}

}  // namespace ktour::support
