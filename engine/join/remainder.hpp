// The squares that a stem leaves, split into two halves, and the numbering of their cuts.
//
// Checkpoints and slices rest on this numbering, so it must never change.
#pragma once

#include <array>
#include <bit>
#include <cassert>

#include "graph/sweep.hpp"
#include "join/stem_walk.hpp"

namespace ktour::join {

// Labels number the remainder's squares in rising order. On a board of up to 64 cells, a square is its own label.
using Label = std::uint8_t;
using LabelSet = std::uint64_t;

constexpr LabelSet only(int label) { return LabelSet{1} << label; }
constexpr bool has(LabelSet set, int label) { return (set >> label & 1) != 0; }
constexpr Label least(LabelSet set) {
  assert(set != 0);
  return static_cast<Label>(std::countr_zero(set));
}
constexpr LabelSet without_least(LabelSet set) { return set & (set - 1); }

// The squares that are to get at least one move from a half, and those that are to get two.
struct HalfDegrees {
  LabelSet once = 0, twice = 0;

  LabelSet segment_ends() const { return once & ~twice; }
};

struct RemainderHalf {
  struct Chooser {
    Label label;
    LabelSet neighbours;
    HalfDegrees later;  // the most that the choosers after it can give
    LabelSet required;  // the neighbours that it must choose
  };
  std::vector<Chooser> choosers;
  LabelSet members = 0;
  HalfDegrees reach;  // the most that all of them can give

  // Its `later` is filled in.
  void put_first(Chooser chooser) {
    chooser.later = reach;
    choosers.insert(choosers.begin(), chooser);
    members |= only(chooser.label);
    reach = {reach.once | chooser.neighbours, reach.twice | (reach.once & chooser.neighbours)};
  }
};

// A remainder with these for its ends is the whole board, and its cuts are those of cycles.
inline constexpr Label kNoEnd = kMostLabels;

struct JoinCut {
  Label first, last;
  std::array<HalfDegrees, 2> degrees;  // by half

  bool is_of_cycles() const { return first == kNoEnd; }
};

// How many squares a stem may leave. The routes, here and below, are the graph's routes_across.
int most_in_remainder(const Problem& problem, const Graph& graph, std::span<const Route> routes);

class Remainder {
 public:
  Remainder(const Graph& graph, std::span<const Route> routes, const StemWalk& walk)
      : Remainder(graph, routes, walk, walk.end_pairs()) {}
  // With only some of the walk's pairs of ends. With nothing, the walk must be at its root, and the cuts are of cycles.
  Remainder(const Graph& graph, std::span<const Route> routes, const StemWalk& walk,
            const std::optional<std::vector<Edge>>& end_pairs);

  const Tour& stem() const { return stem_; }
  const std::vector<Square>& squares() const { return squares_; }  // by label
  int size() const { return std::popcount(all_); }
  int shared_squares() const { return static_cast<int>(shared_.size()); }
  const RemainderHalf& half(int which) const { return halves_[which]; }

  std::uint64_t cuts() const { return cuts_before_.back(); }
  // Nothing if the cut gives two moves to an end of the path.
  std::optional<JoinCut> cut(std::uint64_t number) const;
  // The inverse. It reads only the ends, and the second half's degrees at the shared squares.
  std::uint64_t number_of(const JoinCut& cut) const;
  const std::vector<std::pair<Label, Label>>& end_pairs() const { return end_pairs_; }

 private:
  void split(const Graph& graph, std::span<const Route> routes, std::span<const Label> label_of);
  void count_cuts();
  LabelSet second_half_alone() const { return (halves_[1].members | halves_[1].reach.once) & ~halves_[0].reach.once; }
  int most_from_second_half(Label label) const { return has(halves_[1].reach.twice, label) ? 2 : 1; }
  int moves_to_share(LabelSet ends) const;
  std::uint64_t ways(std::size_t from, int moves) const;

  Tour stem_;
  std::vector<Square> squares_;
  LabelSet all_ = 0;
  std::array<LabelSet, kMostLabels> neighbours_{}, required_{};
  std::array<RemainderHalf, 2> halves_;
  std::vector<Label> shared_;  // the squares that both halves reach
  std::vector<std::pair<Label, Label>> end_pairs_;
  std::vector<std::uint64_t> cuts_before_{0};  // for each end pair, and last the number of all cuts
  // ways_[i][m]: in how many ways the shared squares from number i on can take m moves of the second half.
  std::vector<std::array<std::uint64_t, kMostLabels + 1>> ways_;
};

}  // namespace ktour::join
