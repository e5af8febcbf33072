#include "join/stem_walk.hpp"

#include <algorithm>

#include "construct/construct.hpp"

namespace ktour::join {

// A stem is long enough to leave at most `most_left` squares, and holds all of the prefix but its last square, so that
// the remainder is never empty. It holds a cycle's first square, and that of a closed tour with required moves, one of
// which may be the closing move.
StemWalk::StemWalk(const Problem& problem, const Graph& graph, int most_left)
    : problem_(&problem),
      graph_(&graph),
      stem_length_(std::max({graph.size() - most_left, static_cast<int>(problem.prefix().size()) - 1,
                             problem.counts_cycles() || (problem.closed && !problem.required.empty()) ? 1 : 0})),
      pins_(graph.size()),
      visited_(graph.id_limit()),
      exits_(graph.id_limit()) {
  for (const auto& [step, square] : problem.pins) pins_[step] = square;
  if (problem.counts_cycles()) pins_.front() = graph.vertices().front();
  for (const Vertex vertex : graph.vertices()) exits_[vertex] = graph.degree(vertex);
}

void StemWalk::visit(Vertex vertex) {
  path_.push_back(vertex);
  visited_[vertex] = 1;
  for (const Vertex neighbour : graph_->neighbours(vertex)) --exits_[neighbour];
}

void StemWalk::unvisit() {
  for (const Vertex neighbour : graph_->neighbours(path_.back())) ++exits_[neighbour];
  visited_[path_.back()] = 0;
  path_.pop_back();
}

void StemWalk::take(StemStep step) {
  visit(step.choices[step.taken]);
  steps_.push_back(std::move(step));
}

// Never changes the first `floor` steps. False if no choice is left after them.
bool StemWalk::take_next_choice(std::size_t floor) {
  for (; steps_.size() > floor; steps_.pop_back()) {
    unvisit();
    if (StemStep& step = steps_.back(); ++step.taken < step.choices.size()) {
      visit(step.choices[step.taken]);
      return true;
    }
  }
  return false;
}

void StemWalk::step_down() {
  StemStep step{choices()};
  step.choices.empty() ? skip() : take(std::move(step));
}

bool StemWalk::go_to(const std::vector<StemStep>& steps) {
  while (!path_.empty()) unvisit();
  steps_.clear();
  exhausted_ = false;
  const auto is_legal = [&](Vertex vertex) {
    return vertex >= 0 && vertex < graph_->id_limit() && graph_->has_vertex(vertex) && may_come_next(vertex);
  };
  for (const StemStep& step : steps) {
    if (std::ssize(path_) == stem_length_ || step.taken >= step.choices.size()) return false;
    if (!std::ranges::all_of(step.choices, is_legal)) return false;
    take(step);
  }
  return true;
}

bool StemWalk::may_come_next(Vertex vertex) const {
  return !has_visited(vertex) && pins_[path_.size()].value_or(vertex) == vertex &&
         (path_.empty() || (graph_->has_edge(path_.back(), vertex) && makes_required_moves(vertex)));
}

// A required move is made as soon as one of its squares is reached, unless it can still close the tour.
bool StemWalk::makes_required_moves(Vertex next) const {
  if (problem_->required.empty()) return true;
  const Vertex head = path_.back();
  const auto is_passed_over = [&](Vertex other) { return other != next && !has_visited(other); };
  const int may_wait = problem_->closed && path_.size() == 1 ? 1 : 0;
  return may_join(head, next) && std::ranges::count_if(graph_->forced_neighbours(head), is_passed_over) <= may_wait;
}

// Whether a tour that opens with the path may end on the vertex. Of the sequences that are one tour, only the least
// may.
bool StemWalk::may_come_last(Vertex vertex) const {
  const Vertex first = path_.front();
  if (pins_.back().value_or(vertex) != vertex) return false;
  if ((graph_->colour(vertex) == graph_->colour(first)) != (graph_->size() % 2 == 1)) return false;
  if (problem_->closed && !graph_->has_edge(vertex, first)) return false;
  if (problem_->closed && !problem_->required.empty() && path_.size() >= 2) {
    const auto is_made = [&](Vertex other) { return other == path_[1] || other == vertex; };
    if (!std::ranges::all_of(graph_->forced_neighbours(first), is_made)) return false;
  }
  if (problem_->counts_cycles()) return path_.size() < 2 || vertex > path_[1];
  return !problem_->undirected || vertex >= first;
}

std::vector<Edge> StemWalk::end_pairs() const {
  std::vector<Edge> pairs;
  StemWalk longer = *this;
  for (const Vertex next : graph_->vertices()) {
    if (!may_come_next(next)) continue;
    longer.visit(next);
    const bool is_whole = std::ssize(longer.path_) == graph_->size();
    if (longer.has_colours_to_alternate()) {
      for (const Vertex last : graph_->vertices()) {
        if ((is_whole ? last == next : !longer.has_visited(last)) && longer.may_come_last(last)) {
          pairs.emplace_back(next, last);
        }
      }
    }
    longer.unvisit();
  }
  return pairs;
}

std::vector<Problem> StemWalk::problems_under() const {
  if (!may_be_completed()) return {};
  if (std::ssize(path_) <= (problem_->counts_cycles() ? 1 : 0)) return {*problem_};
  Problem pinned = *problem_;
  pinned.undirected = false;
  pinned.pin_prefix(path_);
  if (!problem_->ignores_direction()) return {pinned};
  // No problem says which ends make a sequence the least, so each gets its own.
  std::vector<Problem> problems;
  for (const Vertex last : graph_->vertices()) {
    if (!has_visited(last) && may_come_last(last)) problems.emplace_back(pinned).pin_end(last);
  }
  return problems;
}

bool StemWalk::has_colours_to_alternate() const {
  return graph_->vertices_of_colour(graph_->colour(path_.front())) == (graph_->size() + 1) / 2;
}

// All unvisited squares must be within reach, one must be fit to come last, and only that one may be a dead end.
bool StemWalk::may_be_completed() const {
  if (path_.empty()) return true;
  if (path_.size() == 1 && !has_colours_to_alternate()) return false;
  const Vertex head = path_.back();
  if (std::ssize(path_) == graph_->size()) return may_come_last(head);
  std::vector<std::uint8_t> seen = visited_;
  std::vector<Vertex> reached{head};
  reached.reserve(graph_->size());
  bool has_last = false, has_dead_end = false;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Vertex vertex : graph_->neighbours(reached[i])) {
      if (std::exchange(seen[vertex], 1) != 0) continue;
      reached.push_back(vertex);
      has_last = has_last || may_come_last(vertex);
      const int ways = exits_[vertex] + (i == 0 ? 1 : 0);
      if (ways < 2 && (std::exchange(has_dead_end, true) || !may_come_last(vertex))) return false;
    }
  }
  return has_last && std::ssize(path_) + std::ssize(reached) - 1 == graph_->size();
}

// The squares that may come next, in Warnsdorff's order, except that those on which the tour may end are tried last.
std::vector<Vertex> StemWalk::choices() const {
  std::vector<Vertex> next;
  std::ranges::copy_if(path_.empty() ? graph_->vertices() : graph_->neighbours(path_.back()), std::back_inserter(next),
                       [&](Vertex vertex) { return may_come_next(vertex); });
  std::ranges::sort(next, {},
                    [&](Vertex vertex) { return std::tuple(is_kept_for_end(vertex), exits_[vertex], vertex); });
  return next;
}

bool StemWalk::is_kept_for_end(Vertex vertex) const {
  return (problem_->closed || pins_.back()) && !path_.empty() && may_come_last(vertex);
}

StemWalk::Descent StemWalk::descend(int length, std::size_t floor, int& effort) {
  for (; effort > 0; --effort) {
    if (may_be_completed()) {
      if (std::ssize(path_) == length) return Descent::arrived;
      if (StemStep step{choices()}; !step.choices.empty()) {
        take(std::move(step));
        continue;
      }
    }
    if (!take_next_choice(floor)) return Descent::impossible;
  }
  return Descent::out_of_effort;
}

// Searches briefly for one tour under the path. That rules out most barren stems far sooner than trying their cuts.
StemWalk::Descent StemWalk::try_to_complete(int& effort) const {
  return StemWalk(*this).descend(graph_->size(), steps_.size(), effort);
}

// Skips the shortest opening of the path that the solver proves barren, found by bisection. On a long narrow board that
// lies far back, where backtracking would take ages to come. No tour is skipped, so their order stays.
void StemWalk::leave_barren_branch() {
  constexpr search::Effort kEffort = 300'000;
  constexpr std::uint64_t kBytes = 8 << 20;
  const auto is_barren = [&](std::size_t steps) {
    return try_to_solve(search::subproblem(*problem_, std::span(path_).first(steps)), 0, kEffort, kBytes, {}).barren;
  };
  if (path_.empty() || !is_barren(path_.size())) return;
  std::size_t open = 0, barren = path_.size();
  while (barren - open > 1) {
    const std::size_t middle = (open + barren) / 2;
    (is_barren(middle) ? barren : open) = middle;
  }
  for (; path_.size() > barren; steps_.pop_back()) unvisit();
  skip();
}

bool StemWalk::find_stem() {
  constexpr int kEffort = 1000;
  int to_find = kEffort, to_complete = kEffort;
  const Descent descent = descend(stem_length_, 0, to_find);
  exhausted_ = descent == Descent::impossible;
  if (descent == Descent::arrived) {
    if (try_to_complete(to_complete) != Descent::impossible) {
      wasted_ = 0;
      return true;
    }
    skip();
  }
  wasted_ += 2 * kEffort - to_find - to_complete;
  if (wasted_ >= kEffort && !exhausted_ && problem_->board.is_plain()) {
    wasted_ = 0;
    leave_barren_branch();
  }
  return false;
}

}  // namespace ktour::join
