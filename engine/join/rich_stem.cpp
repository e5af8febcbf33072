// Choosing the first stem. A compact remainder has many moves, so its cuts have large groups, and tours are cheap.
// Hill climbing finds one: keep some of the best stem so far, and draw the rest anew. This shapes only the order.
#include "construct/construct.hpp"
#include "join/stem_walk.hpp"

namespace ktour::join {

// A score for the remainder: it rises with its moves, and falls with each square that has few of them.
int StemWalk::richness() const {
  int sum = 0;
  for (const Vertex vertex : graph_->vertices()) {
    if (!has_visited(vertex)) sum += 10 * exits_[vertex] - 240 / (exits_[vertex] + 1);
  }
  return sum;
}

// Extends the path to a stem by Warnsdorff's rule, with some noise, preferring squares far from where the tour is to
// end. False at a dead end.
bool StemWalk::wander_to_stem(Random& random) {
  const Board& board = problem_->board;
  const Square middle = board.at(board.rows() / 2, board.cols() / 2);
  const Square goal = pins_.back().value_or(problem_->closed ? path_.front() : middle);
  const auto weight_of_distance = static_cast<int>(random.below(16));
  while (std::ssize(path_) < stem_length_) {
    std::optional<std::pair<int, Vertex>> best;
    for (const Vertex next : graph_->neighbours(path_.back())) {
      if (!may_come_next(next)) continue;
      const int distance = std::abs(board.row(next) - board.row(goal)) + std::abs(board.col(next) - board.col(goal));
      const int cost = (is_kept_for_end(next) ? 1000 : 16 * exits_[next]) - weight_of_distance * distance +
                       static_cast<int>(random.below(32));
      if (!best || cost < best->first) best = {cost, next};
    }
    if (!best) return false;
    visit(best->second);
  }
  return true;
}

void StemWalk::go_to_rich_stem(std::uint64_t seed) {
  constexpr int kMostSteps = 200'000, kMostCompletions = 200, kEffortToComplete = 300;
  if (stem_length_ <= std::max(1, static_cast<int>(problem_->prefix().size()))) return;

  // The start of a whole tour is a stem that surely has one.
  Tour best = try_quickly(*problem_, seed).tour;
  if (best.empty()) return;
  take_canonical_form(*problem_, best);
  best.resize(stem_length_);
  StemWalk trial = *this;
  for (const Vertex vertex : best) trial.visit(vertex);
  int best_richness = trial.richness();

  Random random(seed);
  for (int steps = 0, completions = 0; steps < kMostSteps && completions < kMostCompletions;) {
    // Short changes are the likeliest to gain.
    const std::size_t dropped = 1 + random.below(1 + random.below(stem_length_ - 1)), kept = stem_length_ - dropped;
    steps += static_cast<int>(dropped) + 4;
    while (trial.path_.size() > kept) trial.unvisit();
    if (trial.wander_to_stem(random) && trial.richness() > best_richness && trial.may_be_completed()) {
      ++completions;
      if (int effort = kEffortToComplete; trial.try_to_complete(effort) == Descent::arrived) {
        best = trial.path_;
        best_richness = trial.richness();
      }
    }
    while (trial.path_.size() > kept) trial.unvisit();
    for (std::size_t step = kept; step < best.size(); ++step) trial.visit(best[step]);
  }

  for (const Vertex vertex : best) {
    StemStep step{choices()};
    std::stable_partition(step.choices.begin(), step.choices.end(), [&](Vertex choice) { return choice == vertex; });
    take(std::move(step));
  }
}

}  // namespace ktour::join
