// The statistics of tours that are written out, many at a time.
#pragma once

#include "census/move_scores.hpp"
#include "ktour/batches.hpp"

namespace ktour::census {

// Some rows of an array, one after another.
std::vector<Square> squares_of(const TourArray& array, std::size_t first, std::size_t rows);

// Any thread may use it. Tours come as rows of squares, one after another, and each must visit every square once.
class TourScorer {
 public:
  // The board may have Graph::kMostCells cells.
  TourScorer(const Problem& problem, const Statistic& statistic, Isa isa = active_isa());

  // Gives each tour its value. False if one takes a step that is no move.
  bool score(std::span<const Square> tours, std::span<Score> values) const;
  // The same for rows that may hold any numbers: false if one is no tour.
  bool check_and_score(std::span<const Square> tours, std::span<Score> values) const;

  // No tour's value lies outside this.
  ScoreRange limits() const { return limits_; }
  // The most memory that a call takes.
  std::uint64_t scratch_bytes() const;

 private:
  template <class Visit>
  void for_each_step(const Square* tour, const Visit& visit) const;
  bool fill_planes(std::span<const Square> tours, std::vector<LaneWords>& planes) const;
  Score magic_lines(const Square* tour, std::vector<Score>& sums) const;

  const int length_, cells_;
  const bool is_closed_;
  const Isa isa_;
  std::vector<std::uint32_t> move_number_;  // by two squares; the number after the last if no move joins them
  std::vector<Score> of_move_;
  // On a board with few moves, by two squares: three words with the move's bit, and one with those of its squares.
  struct alignas(32) StepBits {
    std::array<std::uint64_t, 4> words{};
  };
  std::vector<StepBits> step_bits_;
  Partners later_partners_;   // empty if no pair scores
  std::vector<int> line_of_;  // by square: its row or column, for a magic sum
  ScoreRange limits_{0, 0};
};

}  // namespace ktour::census
