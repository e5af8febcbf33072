#include "census/tour_scorer.hpp"

#include <algorithm>
#include <numeric>

#include "graph/graph.hpp"

namespace ktour::census {

std::vector<Square> squares_of(const TourArray& array, std::size_t first, std::size_t rows) {
  const auto widened = [&]<class Index>(Index /*of_this_type*/) {
    const Index* const begin = reinterpret_cast<const Index*>(array.data.get()) + first * array.squares;
    return std::vector<Square>(begin, begin + rows * array.squares);
  };
  return array.index_bytes == 1   ? widened(std::uint8_t())
         : array.index_bytes == 2 ? widened(std::uint16_t())
                                  : widened(Square());
}

TourScorer::TourScorer(const Problem& problem, const Statistic& statistic, Isa isa)
    : length_(problem.length()),
      cells_(Graph::checked_cells(problem.board)),
      is_closed_(problem.closed && length_ > 2),
      isa_(isa) {
  const Board& board = problem.board;
  const std::vector<Edge> moves = Graph(Problem{board}).edges();
  const MoveScores scores(statistic, problem);
  move_number_.assign(static_cast<std::size_t>(cells_) * cells_, static_cast<std::uint32_t>(moves.size()));
  for (const auto& [a, b] : moves) {
    move_number_[a * cells_ + b] = move_number_[b * cells_ + a] = static_cast<std::uint32_t>(of_move_.size());
    of_move_.push_back(scores.of_move({a, b}));
  }
  std::vector<Score> rising = of_move_;
  std::ranges::sort(rising);
  const int made = std::min(is_closed_ ? length_ : length_ - 1, static_cast<int>(moves.size()));
  limits_ = {std::reduce(rising.begin(), rising.begin() + made), std::reduce(rising.end() - made, rising.end())};
  of_move_.push_back(0);
  if (statistic.is_magic()) {
    // Lines that have no square do not count.
    std::map<int, int> lines;
    for (Square cell = 0; cell < cells_; ++cell) {
      const int line = statistic.kind == StatisticKind::magic_rows ? board.row(cell) : board.col(cell);
      line_of_.push_back(board.is_hole(cell) ? 0 : lines.try_emplace(line, lines.size()).first->second);
    }
    limits_.most = std::ssize(lines);
  } else if (statistic.kind != StatisticKind::weight) {
    later_partners_ = scores.later_partners(moves);
    for (const std::vector<int>& partners : later_partners_) limits_.most += std::ssize(partners);
    if (statistic.kind == StatisticKind::turns) limits_.most = std::max(0, is_closed_ ? length_ : length_ - 2);
    if (cells_ > 64 || moves.size() >= 3 * 64) return;
    for (std::size_t step = 0; step < move_number_.size(); ++step) {
      std::array<std::uint64_t, 4>& words = step_bits_.emplace_back().words;
      words.at(move_number_[step] / 64) = std::uint64_t{1} << move_number_[step] % 64;
      words[3] = std::uint64_t{1} << step / cells_ | std::uint64_t{1} << step % cells_;
    }
  }
}

// Calls `visit` with each step's place in the tables by two squares.
template <class Visit>
KTOUR_INLINE void TourScorer::for_each_step(const Square* tour, const Visit& visit) const {
  const std::size_t cells = cells_, length = length_;
  if (is_closed_) visit(tour[length - 1] * cells + tour[0]);
#pragma GCC unroll 8
  for (std::size_t step = 1; step < length; ++step) visit(tour[step - 1] * cells + tour[step]);
}

Score TourScorer::magic_lines(const Square* tour, std::vector<Score>& sums) const {
  const Score lines = limits_.most, all = Score{length_} * (length_ + 1) / 2;
  sums.assign(lines, 0);
  for (int step = 0; step < length_; ++step) sums[line_of_[tour[step]]] += step + 1;
  return all % lines == 0 ? std::ranges::count(sums, all / lines) : 0;
}

bool TourScorer::check_and_score(std::span<const Square> tours, std::span<Score> values) const {
  unsigned is_off_board = length_ > 1 ? 0 : 1;
  for (const Square square : tours)
    is_off_board |= static_cast<unsigned>(square) >= static_cast<unsigned>(cells_) ? 1 : 0;
  if (is_off_board != 0) return false;
  // No move leads to a hole, so it remains to see that no cell is met twice. With step_bits_, score() sees that itself.
  if (!step_bits_.empty()) return score(tours, values);
  std::vector<std::size_t> met_by(cells_, SIZE_MAX);
  for (std::size_t first = 0; first < tours.size(); first += length_) {
    for (const Square square : tours.subspan(first, length_)) {
      if (std::exchange(met_by[square], first) == first) return false;
    }
  }
  return score(tours, values);
}

// The plane of each move, for up to 1,024 tours. False as in score().
bool TourScorer::fill_planes(std::span<const Square> tours, std::vector<LaneWords>& planes) const {
  const std::size_t no_move = of_move_.size() - 1, lanes = tours.size() / length_;
  planes.assign(no_move / 64 + 1, {});
  Plane* const of_move = planes.front().planes.data();
  if (step_bits_.empty()) {
    for (unsigned lane = 0; lane < lanes; ++lane)
      for_each_step(&tours[lane * length_], [&](std::size_t step) { of_move[move_number_[step]].set(lane); });
    return of_move[no_move].first() == kLanes;
  }

  bool are_tours = true;
  run_with_isa(isa_, [&](auto isa) KTOUR_INLINE_LAMBDA {
    const auto* const bits = reinterpret_cast<const Vector256*>(step_bits_.data());
    for (unsigned lane = 0; lane < lanes; ++lane) {
      Vector256 made{};
      for_each_step(&tours[lane * length_], [&](std::size_t step) KTOUR_INLINE_LAMBDA { made |= bits[step]; });
      for (std::size_t word = 0; word < planes.size(); ++word) planes[word].word(lane) = made[word];
      are_tours &= std::popcount(std::uint64_t{made[3]}) == length_;
    }
    for (LaneWords& words : planes) words.transpose<decltype(isa)::value>();
  });
  return are_tours && of_move[no_move].first() == kLanes;
}

bool TourScorer::score(std::span<const Square> tours, std::span<Score> values) const {
  const std::size_t no_move = of_move_.size() - 1;
  bool are_moves = true;
  if (later_partners_.empty()) {
    std::vector<Score> sums;
    for (std::size_t i = 0; i < values.size(); ++i) {
      Score value = line_of_.empty() ? 0 : magic_lines(&tours[i * length_], sums);
      for_each_step(&tours[i * length_], [&](std::size_t step) {
        const std::uint32_t move = move_number_[step];
        value += of_move_[move];
        are_moves &= move != no_move;
      });
      values[i] = value;
    }
    return are_moves;
  }
  std::ranges::fill(values, 0);
  PairCounter counter(no_move, isa_);
  std::vector<LaneWords> planes;
  for (std::size_t first = 0; first < values.size(); first += kLanes) {
    const std::span<Score> lanes = values.subspan(first, std::min<std::size_t>(kLanes, values.size() - first));
    are_moves &= fill_planes(tours.subspan(first * length_, lanes.size() * length_), planes);
    counter.add_pairs(planes.front().planes.data(), later_partners_, lanes);
  }
  return are_moves;
}

std::uint64_t TourScorer::scratch_bytes() const {
  constexpr std::uint64_t kPlanesForMove = 16;  // its own, a carry, and its partners' count with room to grow
  return later_partners_.size() * kPlanesForMove * sizeof(Plane);
}

}  // namespace ktour::census
