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
  }
}

template <class Visit>
void TourScorer::for_each_move(const Square* tour, const Visit& visit) const {
  const std::uint32_t* const numbers = move_number_.data();
  const std::size_t cells = cells_, length = length_;
  if (is_closed_) visit(numbers[tour[length - 1] * cells + tour[0]]);
#pragma GCC unroll 4
  for (std::size_t step = 1; step < length; ++step) visit(numbers[tour[step - 1] * cells + tour[step]]);
}

Score TourScorer::magic_lines(const Square* tour, std::vector<Score>& sums) const {
  const Score lines = limits_.most, all = Score{length_} * (length_ + 1) / 2;
  sums.assign(lines, 0);
  for (int step = 0; step < length_; ++step) sums[line_of_[tour[step]]] += step + 1;
  return all % lines == 0 ? std::ranges::count(sums, all / lines) : 0;
}

bool TourScorer::visits_each_once(std::span<const Square> tours) const {
  std::uint32_t greatest = 0;
  for (const Square square : tours) greatest = std::max(greatest, static_cast<std::uint32_t>(square));
  if (std::cmp_greater_equal(greatest, cells_)) return false;
  // A hole is met by no move, so it is enough that no cell is met twice.
  std::vector<std::uint8_t> is_met(cells_);
  for (std::size_t first = 0; first < tours.size(); first += length_) {
    std::uint8_t* const met = is_met.data();
    std::fill_n(met, cells_, 0);
#pragma GCC unroll 8
    for (const Square square : tours.subspan(first, length_)) met[square] = 1;
    if (std::accumulate(met, met + cells_, std::uint16_t{0}) != length_) return false;
  }
  return length_ > 1;
}

bool TourScorer::score(std::span<const Square> tours, std::span<Score> values) const {
  const std::size_t no_move = of_move_.size() - 1;
  bool are_moves = true;
  if (later_partners_.empty()) {
    std::vector<Score> sums;
    for (std::size_t i = 0; i < values.size(); ++i) {
      Score value = line_of_.empty() ? 0 : magic_lines(&tours[i * length_], sums);
      for_each_move(&tours[i * length_], [&](std::uint32_t move) {
        value += of_move_[move];
        are_moves &= move != no_move;
      });
      values[i] = value;
    }
    return are_moves;
  }
  std::ranges::fill(values, 0);
  PairCounter counter(no_move, isa_);
  std::vector<Plane> planes;
  for (std::size_t first = 0; first < values.size(); first += kLanes) {
    const std::span<Score> lanes = values.subspan(first, std::min<std::size_t>(kLanes, values.size() - first));
    planes.assign(no_move + 1, kNoLanes);
    for (unsigned lane = 0; lane < lanes.size(); ++lane) {
      for_each_move(&tours[(first + lane) * length_],
                    [lane, of_move = planes.data()](std::uint32_t move) { of_move[move].set(lane); });
    }
    are_moves &= planes.back().first() == kLanes;
    counter.add_pairs(planes.data(), later_partners_, lanes);
  }
  return are_moves;
}

std::uint64_t TourScorer::scratch_bytes() const {
  constexpr std::uint64_t kPlanesForMove = 16;  // its own, a carry, and its partners' count with room to grow
  return later_partners_.size() * kPlanesForMove * sizeof(Plane);
}

}  // namespace ktour::census
