#include "census/survey.hpp"

#include <algorithm>

namespace ktour {

using Goal = Question::Goal;

Survey::Survey(Problem problem, Question question, Isa isa)
    : problem_(std::move(problem)), question_(std::move(question)) {
  ScoreConditions conditions = problem_.where;
  if (question_.statistic) add_condition(conditions, {*question_.statistic});
  std::stable_partition(conditions.begin(), conditions.end(),
                        [&](const auto& one) { return one.statistic == question_.statistic; });
  for (const auto& [statistic, range] : conditions) {
    statistics_.push_back(statistic);
    ranges_.push_back(range);
    scorers_.emplace_back(problem_, statistic, isa);
  }
}

bool Survey::is_settled() const {
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    if (const auto [least, most] = ranges_[i] & scorers_[i].limits(); least > most) return true;
  }
  return false;
}

void Survey::narrow(std::vector<ScoreRange>& ranges, const Census& found) const {
  if (found.empty()) return;
  ScoreRange& range = ranges.front();
  if (question_.goal == Goal::least) range.most = std::min(range.most, found.range().least - 1);
  if (question_.goal == Goal::greatest) range.least = std::max(range.least, found.range().most + 1);
  if (question_.goal == Goal::any) range = {1, 0};
}

std::vector<std::optional<Score>> Survey::test(std::span<const Square> tours,
                                               std::span<const ScoreRange> ranges) const {
  std::vector<Score> values(tours.size() / problem_.length());
  std::vector<std::optional<Score>> verdicts(values.size(), 0);
  for (std::size_t statistic = scorers_.size(); statistic-- > 0;) {
    scorers_[statistic].score(tours, values);
    for (std::size_t i = 0; i < values.size(); ++i)
      verdicts[i] = verdicts[i] && ranges[statistic].holds(values[i]) ? std::optional(values[i]) : std::nullopt;
  }
  return verdicts;
}

std::uint64_t Survey::bytes_to_test() const {
  std::uint64_t scratch = 0;
  for (const census::TourScorer& scorer : scorers_) scratch = std::max(scratch, scorer.scratch_bytes());
  return scratch + std::uint64_t{census::kLanes} * problem_.length() * sizeof(Square);
}

void Survey::add(Census later) {
  if (later.empty() || (question_.goal == Goal::any && tours_ > 0)) return;
  tours_ += later.tours();
  if (question_.goal == Goal::count) later = {{{0, later.tours()}}};
  census_.add(later);
  narrow(ranges_, later);
}

}  // namespace ktour
