#include "import/pasted/reader.hpp"

#include <fmt/format.h>

namespace ktour::pasted {

Reader::Reader(ByteWindow text, std::uint64_t line, InputFormat format, const std::optional<Board>& board,
               const Control& control)
    : entries_(Lexer(std::move(text), line, board ? board->cols() : 0), format, format != InputFormat::automatic,
               false),
      blocks_(entries_, control) {
  constexpr std::size_t kMostBlocks = 3, kMostEntries = 1 << 20;
  // A tour that is wrong may mislead about the board, so the next few are asked too.
  std::optional<Guess> best;
  while (waiting_.size() < kMostBlocks && blocks_.next(block_, board ? board->squares() : 0)) {
    const Items& block = waiting_.emplace_back(std::move(block_));
    auto found = guess(block, entries_, format, board);
    // One square amid prose is no tour of 1x1.
    if (block.size() == 1 && !board && other_lines() > 0) found.reset();
    if (found && (!best || found->sure)) best = std::move(found);
    if ((best && best->sure) || block.size() > kMostEntries) break;
  }
  if (!best) {
    const std::string wanted =
        format == InputFormat::automatic
            ? "a tour is a grid of step numbers, or a list of squares: names such as a1, (row, column) pairs or indexes"
            : fmt::format("nothing fits ‹input-format {}›", name_of(format));
    if (waiting_.empty()) throw InputError(fmt::format("there is no tour in it; {}", wanted));
    throw InputError(fmt::format("there is no tour in it: what stands on line {} fits no board; {}",
                                 waiting_.front().front().line, wanted));
  }
  guess_ = std::move(*best);
  has_seen_tour_ = guess_.sure;
}

Reader::Reader(ByteWindow text, std::uint64_t line, const Reading& reading, const Control& control)
    : entries_(Lexer(std::move(text), line, reading.board.cols()), reading.format, false, true),
      blocks_(entries_, control),
      strict_(true),
      guess_{reading, true},
      has_seen_tour_(true) {}

bool Reader::next(ReadTour& tour) {
  if (!waiting_.empty()) {
    block_ = std::move(waiting_.front());
    waiting_.pop_front();
  } else if (!blocks_.next(block_, guess_.reading.board.squares())) {
    return false;
  }
  read_block(block_, guess_.reading, entries_.sieve(), strict_, tour);
  if (!has_seen_tour_) give_up_on_noise(block_, tour);
  block_.clear();
  return true;
}

void Reader::give_up_on_noise(const Items& block, const ReadTour& tour) {
  constexpr std::uint64_t kMostBlocks = 10'000, kFewBlocks = 10, kMostEntries = 1 << 20;
  constexpr std::size_t kOpening = 8;
  // Even a wrong tour, or one of another board, opens with knight's moves.
  const Board& board = guess_.reading.board;
  std::size_t moves = 0;
  while (moves + 1 < tour.squares.size() && moves < kOpening &&
         board.is_move(tour.squares[moves], tour.squares[moves + 1]))
    ++moves;
  has_seen_tour_ = moves == kOpening;
  wrong_entries_ += block.size();
  if (++wrong_blocks_ < (wrong_entries_ > kMostEntries ? kFewBlocks : kMostBlocks) || has_seen_tour_) return;
  throw InputError(fmt::format("there is no tour of {} in its first {}{}{}", describe(board),
                               counted(block.back().line, "line"), tour.flaw.empty() ? "" : ": ", tour.flaw));
}

}  // namespace ktour::pasted
