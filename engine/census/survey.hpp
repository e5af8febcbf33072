// A question about the statistics of a problem's tours, and the answer so far. Every source that scores has one.
#pragma once

#include "board/census.hpp"
#include "census/tour_scorer.hpp"

namespace ktour {

// What is wanted of the tours that meet the problem's `where`.
struct Question {
  enum class Goal : std::uint8_t { list, count, any, census, least, greatest };

  Goal goal = Goal::list;
  std::optional<Statistic> statistic = {};  // for the last three

  bool seeks_extreme() const { return goal == Goal::least || goal == Goal::greatest; }
};

class Survey {
 public:
  // The question or the problem must name a statistic.
  Survey(Problem problem, Question question, Isa isa = active_isa());

  const Problem& problem() const { return problem_; }
  const Question& question() const { return question_; }
  // The question's comes first.
  const std::vector<Statistic>& statistics() const { return statistics_; }
  // What a tour must meet to matter, by statistic. Where an extreme is sought, it must beat the best so far.
  const std::vector<ScoreRange>& ranges() const { return ranges_; }
  // Whether no further tour can matter.
  bool is_settled() const;

  // Narrows the ranges by some tours that met them, as add() does. Any thread may call this and the next two.
  void narrow(std::vector<ScoreRange>& ranges, const Census& found) const;
  // For each of the tours, which are rows of squares: the value of the first statistic, if the tour meets the ranges.
  std::vector<std::optional<Score>> test(std::span<const Square> tours, std::span<const ScoreRange> ranges) const;
  std::uint64_t bytes_to_test() const;

  // Takes in the next tours, in the order of their source.
  void add(Census later);
  // It is whole only for Goal::census. A count has all its tours under the value 0, and a goal that seeks one tour has
  // at least that tour.
  const Census& census() const { return census_; }
  std::uint64_t tours() const { return tours_; }

 private:
  const Problem problem_;
  const Question question_;
  std::vector<Statistic> statistics_;
  std::vector<ScoreRange> ranges_;
  std::vector<census::TourScorer> scorers_;
  Census census_;
  std::uint64_t tours_ = 0;
};

}  // namespace ktour
