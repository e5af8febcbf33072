// Any bytes are refused or read. Whatever the verifier passes is a tour, and reads back from every format.
#include <cstdlib>
#include <set>

#include "check/verifier.hpp"
#include "format/format.hpp"
#include "import/import.hpp"

namespace ktour {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void require_tour(const Board& board, const Tour& tour) {
  require(std::ssize(tour) == board.squares() && std::set(tour.begin(), tour.end()).size() == tour.size());
  for (std::size_t step = 0; step < tour.size(); ++step) {
    require(board.has(board.row(tour[step]), board.col(tour[step])));
    require(step == 0 || board.is_move(tour[step - 1], tour[step]));
  }
}

void require_round_trip(const Board& board, const Tour& tour, Format format) {
  std::string text = format == Format::npy ? npy_header(board, 1) : "";
  write_tour(board, tour, format, [&](std::string_view piece) { text += piece; });
  TourReader reader(memory_source(text), {board});
  ReadTour read;
  require(reader.next(read) && read.squares == tour && !reader.next(read));
}

// The first byte chooses the options.
void read(std::string_view bytes, unsigned choice) {
  constexpr int kLargestChecked = 10'000, kMostTours = 100;
  ReadOptions options;
  if (choice % 4 == 1) options.board = Board(3, 4);
  if (choice % 4 == 2) options.board = Board(3, 3, {4});
  options.format = static_cast<InputFormat>(choice / 4 % 7);
  std::vector<std::pair<Board, Tour>> passed;
  try {
    TourReader reader(memory_source(bytes), options, {.memory = 1 << 28});
    ReadTour tour;
    for (int count = 0; count < kMostTours && reader.next(tour); ++count) {
      const Board& board = reader.reading().board;
      if (board.cells() > kLargestChecked) break;
      const auto fault = Verifier({board}).check_read(tour);
      require(!fault || (fault->step >= 0 && fault->step <= std::ssize(tour.squares) && !fault->why.empty()));
      if (!fault) passed.emplace_back(board, tour.squares);
    }
  } catch (const Error&) {
    // A refusal is an answer.
  }
  for (const auto& [board, tour] : passed) require_tour(board, tour);
  if (!passed.empty())
    require_round_trip(passed.back().first, passed.back().second, static_cast<Format>(bytes.size() % 5));
}

}  // namespace
}  // namespace ktour

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size > 0) ktour::read({reinterpret_cast<const char*>(data) + 1, size - 1}, data[0]);
  return 0;
}
