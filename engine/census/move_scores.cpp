#include "census/move_scores.hpp"

#include <algorithm>

namespace ktour::census {
namespace {

Move leap_between(const Board& board, Square from, Square to) {
  return {board.row(to) - board.row(from), board.col(to) - board.col(from)};
}

// Whether the ends of `other` lie strictly on opposite sides of the line through `move`.
bool straddles(const Board& board, Edge move, Edge other) {
  const Move along = leap_between(board, move.first, move.second);
  const auto side = [&](Square square) {
    const Move out = leap_between(board, move.first, square);
    return std::int64_t{along.drow} * out.dcol - std::int64_t{along.dcol} * out.drow;
  };
  return side(other.first) * side(other.second) < 0;
}

}  // namespace

Score MoveScores::of_move(Edge move) const {
  if (statistic_.kind != StatisticKind::weight) return 0;
  const auto found = problem_->weights->find(move);
  return found == problem_->weights->end() ? 0 : found->second;
}

bool MoveScores::scores_pair(Edge one, Edge other) const {
  const Board& board = problem_->board;
  if (!has_pairs() || one.second < other.first - board.cols() || other.second < one.first - board.cols()) return false;
  if (statistic_.kind == StatisticKind::crossings) return straddles(board, one, other) && straddles(board, other, one);
  if (one.second == other.first || one.second == other.second) std::swap(one.first, one.second);
  if (one.first == other.second) std::swap(other.first, other.second);
  return one.first == other.first && one.second != other.second &&
         statistic_.counts_angle(
             angle_between(leap_between(board, one.first, one.second), leap_between(board, other.first, other.second)));
}

Score MoveScores::added_by(Edge move, std::span<const Edge> others) const {
  return of_move(move) + std::ranges::count_if(others, [&](Edge other) { return scores_pair(move, other); });
}

Partners MoveScores::partners_among(std::span<const Edge> moves, std::span<const Edge> others) const {
  Partners partners(moves.size());
  if (!has_pairs()) return partners;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    for (int other = 0; other < std::ssize(others); ++other) {
      if (scores_pair(moves[i], others[other])) partners[i].push_back(other);
    }
  }
  return partners;
}

Partners MoveScores::later_partners(std::span<const Edge> moves) const {
  Partners partners = partners_among(moves, moves);
  for (int i = 0; i < std::ssize(partners); ++i) std::erase_if(partners[i], [&](int other) { return other < i; });
  return partners;
}

// Each move's partners are counted, the count is kept in the lanes that make the move, and all the counts are added.
void PairCounter::add_pairs(const Plane* moves, const Partners& later, std::span<Score> values) {
  run_with_isa(isa_, [&](auto isa) KTOUR_INLINE_LAMBDA {
    constexpr Isa kIsa = decltype(isa)::value;
    LaneNumbers& sum = *sum_;
    for (std::vector<Plane>& place : terms_) place.clear();
    for (std::size_t move = 0; move < later.size(); ++move) {
      if (later[move].empty() || !Lanes<kIsa>(moves[move]).any()) continue;
      adder_.count<kIsa>(moves, later[move], sum);
      if (sum.bits > std::ssize(terms_)) terms_.resize(sum.bits);
      for (int place = 0; place < sum.bits; ++place)
        (Lanes<kIsa>(moves[move]) & sum.planes[place]).store(terms_[place].emplace_back());
    }
    if (terms_.empty()) return;
    const auto terms_of = [&](int place, const Plane** list) KTOUR_INLINE_LAMBDA {
      for (const Plane& term : terms_[place]) *list++ = &term;
      return list;
    };
    adder_.add<kIsa>(static_cast<int>(terms_.size()), terms_of, sum);
    std::fill(sum.planes.begin() + sum.bits, sum.planes.end(), kNoLanes);
    sum.transpose<kIsa>();
    for (unsigned lane = 0; lane < values.size(); ++lane) values[lane] += static_cast<Score>(sum.word(lane));
  });
}

}  // namespace ktour::census
