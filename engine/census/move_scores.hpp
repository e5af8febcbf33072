// A statistic as data: what each move scores, and which pairs of moves score 1. That serves all but the magic sums.
#pragma once

#include <memory>

#include "board/problem.hpp"
#include "census/planes.hpp"

namespace ktour::census {

// For each move of a list, the numbers of some moves of the same or another list.
using Partners = std::vector<std::vector<int>>;

// Moves are as edge_between gives them. The problem must outlive it.
class MoveScores {
 public:
  MoveScores(Statistic statistic, const Problem& problem) : statistic_(std::move(statistic)), problem_(&problem) {}

  Score of_move(Edge move) const;
  bool scores_pair(Edge one, Edge other) const;
  // What a move adds to these others.
  Score added_by(Edge move, std::span<const Edge> others) const;

  Partners partners_among(std::span<const Edge> moves, std::span<const Edge> others) const;
  // Within one list, so that each pair stands once.
  Partners later_partners(std::span<const Edge> moves) const;

 private:
  bool has_pairs() const {
    return statistic_.kind == StatisticKind::crossings || statistic_.kind == StatisticKind::turns;
  }

  Statistic statistic_;
  const Problem* problem_;
};

// Scores 1,024 sets of moves at once. It holds the scratch space, so each thread needs its own.
class PairCounter {
 public:
  PairCounter(std::size_t most_moves, Isa isa) : adder_(most_moves), isa_(isa) {}

  // Adds the pairs that score to the value of each lane. `moves` has the plane of each move: the lanes that make it.
  void add_pairs(const Plane* moves, const Partners& later, std::span<Score> values);

 private:
  PlaneAdder adder_;
  std::vector<std::vector<Plane>> terms_;  // by place
  std::unique_ptr<LaneNumbers> sum_{new LaneNumbers};
  Isa isa_;
};

}  // namespace ktour::census
