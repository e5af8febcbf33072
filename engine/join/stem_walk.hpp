// The stems of a problem, by backtracking. On a plain board of up to 64 squares there is just one. On a larger board
// the first stem nearly always has more tours than anyone can store, so it is worth choosing well.
//
// It has rules of its own, and is no search::Walk: they pick the first stem and number the cuts, so stored runs rest on
// them, while the search's pruning is free to change.
#pragma once

#include <optional>

#include "base/base.hpp"
#include "graph/graph.hpp"

namespace ktour::join {

// A stem leaves at most this many squares, so that a set of them is one word.
inline constexpr int kMostLabels = TourBatch::kLabels;

// One step of a path: the squares that it may take, in the order in which they are tried, and the one that it is on.
struct StemStep {
  std::vector<Vertex> choices;
  std::size_t taken = 0;
};

// A place in the tree of paths. All that comes before it is done. The problem and the graph must outlive it.
class StemWalk {
 public:
  // A stem leaves at most `most_left` squares.
  StemWalk(const Problem& problem, const Graph& graph, int most_left);

  // From the root, goes to a stem that leaves many tours, if it finds one.
  void go_to_rich_stem(std::uint64_t seed);
  // Goes to a saved place. False if that is no path of this problem.
  bool go_to(const std::vector<StemStep>& steps);

  // Stays on a stem that may have tours, or looks for the next. False if a millisecond's effort has not found one.
  bool find_stem();
  // Leaves all that is under the path behind.
  void skip() { exhausted_ = !take_next_choice(0); }
  // Goes one step on, to the first of the paths under this one. It must not be on a stem.
  void step_down();

  bool exhausted() const { return exhausted_; }
  bool is_on_stem() const { return std::ssize(path_) == stem_length_; }
  const Tour& path() const { return path_; }
  const std::vector<StemStep>& steps() const { return steps_; }
  bool has_visited(Vertex vertex) const { return visited_[vertex] != 0; }
  // Whether the required moves allow an edge, or demand it. Pins are left out, since they are checked by their steps.
  bool may_join(Vertex a, Vertex b) const { return problem_->required.empty() || graph_->is_usable(a, b); }
  bool must_join(Vertex a, Vertex b) const { return problem_->is_required(a, b); }
  // The next and the last square that the problem allows after this path, in rising order.
  std::vector<Edge> end_pairs() const;
  // Problems whose tours, together, are those that are written with the path as their opening.
  std::vector<Problem> problems_under() const;

 private:
  enum class Descent { arrived, impossible, out_of_effort };

  void visit(Vertex vertex);
  void unvisit();
  void take(StemStep step);
  bool take_next_choice(std::size_t floor);
  Descent descend(int length, std::size_t floor, int& effort);
  Descent try_to_complete(int& effort) const;
  void leave_barren_branch();

  bool may_come_next(Vertex vertex) const;
  bool may_come_last(Vertex vertex) const;
  bool makes_required_moves(Vertex next) const;
  bool is_kept_for_end(Vertex vertex) const;
  bool has_colours_to_alternate() const;
  bool may_be_completed() const;
  std::vector<Vertex> choices() const;

  bool wander_to_stem(Random& random);
  int richness() const;

  const Problem* problem_;
  const Graph* graph_;
  int stem_length_;
  std::vector<std::optional<Vertex>> pins_;  // by step
  Tour path_;
  std::vector<StemStep> steps_;
  std::vector<std::uint8_t> visited_;
  std::vector<int> exits_;  // by vertex: its unvisited neighbours
  bool exhausted_ = false;
  int wasted_ = 0;  // effort since the last stem, or since the solver was asked
};

}  // namespace ktour::join
