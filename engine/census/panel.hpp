// Up to 1,024 solutions of one half, laid out so that a solution of the other half meets them all at once.
#pragma once

#include <numeric>

#include "census/scored_halves.hpp"

namespace ktour::census {

// The solutions of one half within a cut.
struct ScoredSide {
  std::vector<HalfMoves> solutions;
  std::vector<std::vector<Score>> scores;  // by statistic, and then by solution: its own
  // The same, with the least and the most that it scores with any solution of the other half. Empty for a statistic
  // that no condition bounds.
  std::vector<std::vector<ScoreRange>> reach;

  std::size_t size() const { return solutions.size(); }
  ScoredSide selection(std::span<const std::uint32_t> chosen) const;
};

// The pairs of numbers under `size`, and the place of one pair among them.
constexpr int triangle(int size) { return size * (size - 1) / 2; }
constexpr int pair_number(int a, int b) { return triangle(std::max(a, b)) + std::min(a, b); }

class Panel {
 public:
  // A move scores with at most all 32 moves of a solution.
  static constexpr int kCountBits = 6;

  struct PanelScores {
    ScoreRange own_range;
    LaneNumbers own;  // less the least
    // By place, and by move of the other half: the number of the lane's moves with which it scores. Only the planes
    // of the moves in `has_place` are filled.
    std::array<std::array<Plane, kMostMoves>, kCountBits> across;
    std::array<MoveMask, kCountBits> has_place;
    int places;
  };

  // `members` are numbers of the side's solutions, by lane.
  template <Isa kIsa>
  void fill(const ScoredHalves& halves, int side, const ScoredSide& from, std::span<const std::uint32_t> members,
            int segments, PlaneAdder& adder);

  int size() const { return static_cast<int>(members_.size()); }
  const Plane& all() const { return all_; }
  std::uint32_t member(int lane) const { return members_[lane]; }
  int least_key() const { return least_key_; }
  // The lanes are in the order of their keys. The key must be at least the least.
  int lanes_with_keys_below(int key) const {
    return lanes_below_[std::min<std::size_t>(key - least_key_, lanes_below_.size() - 1)];
  }
  const PanelScores& scores(std::size_t statistic) const { return *scores_[statistic]; }

  // What each lane's tour with these moves scores, beyond their own score and the least of the lanes'.
  template <Isa kIsa>
  KTOUR_INLINE void add_up(std::size_t statistic, const MoveMask& moves, PlaneAdder& adder, LaneNumbers& sum) const {
    const PanelScores& of = scores(statistic);
    const auto terms_of = [&](int place, const Plane** list) KTOUR_INLINE_LAMBDA {
      if (place < of.own.bits) *list++ = &of.own.planes[place];
      if (place >= of.places) return list;
      moves.for_each_of(of.has_place[place], [&](int move) KTOUR_INLINE_LAMBDA { *list++ = &of.across[place][move]; });
      return list;
    };
    adder.add<kIsa>(std::max(of.own.bits, of.places), terms_of, sum);
  }

  // The lanes that make one cycle with the solution, and not several. Take its segments as the points of a graph, two
  // of which are joined if a lane has a segment between them. The points are removed in turn, each joining its
  // neighbours. If one has no neighbour left, it has closed a cycle too soon.
  template <Isa kIsa>
  KTOUR_INLINE Lanes<kIsa> fitting(const HalfMoves& solution) const {
    std::array<Plane, triangle(join::kMostSegments)> joined;
    const std::uint8_t* const ends = solution.segment_ends.data();
    for (int x = 1; x < segments_; ++x) {
      for (int y = 0; y < x; ++y) {
        const auto between = [&](int end_of_x, int end_of_y) KTOUR_INLINE_LAMBDA {
          return Lanes<kIsa>(segments_between_[pair_number(ends[2 * x + end_of_x], ends[2 * y + end_of_y])]);
        };
        (between(0, 0) | between(0, 1) | between(1, 0) | between(1, 1)).store(joined[triangle(x) + y]);
      }
    }
    Lanes<kIsa> fits = all_;
    for (int x = segments_ - 1; x > 0; --x) {
      const Plane* const to_x = &joined[triangle(x)];
      Lanes<kIsa> has_neighbour = to_x[0];
      for (int y = 1; y < x; ++y) {
        const Lanes<kIsa> is_neighbour = to_x[y];
        has_neighbour = has_neighbour | is_neighbour;
        for (int z = 0; z < y; ++z) ((is_neighbour & to_x[z]) | joined[triangle(y) + z]).store(joined[triangle(y) + z]);
      }
      fits = fits & has_neighbour;
    }
    return fits;
  }

 private:
  std::vector<std::uint32_t> members_;
  int least_key_ = 0;
  std::vector<std::uint16_t> lanes_below_;  // by key, from the least
  Plane all_{};
  int segments_ = 0;
  std::vector<Plane> segments_between_;  // by the pair_number of two ends
  std::vector<std::unique_ptr<PanelScores>> scores_;
};

template <Isa kIsa>
KTOUR_INLINE void Panel::fill(const ScoredHalves& halves, int side, const ScoredSide& from,
                              std::span<const std::uint32_t> members, int segments, PlaneAdder& adder) {
  members_.assign(members.begin(), members.end());
  all_ = Plane::of_first(size());
  segments_ = segments;
  least_key_ = from.solutions[members.front()].key;
  lanes_below_.assign(from.solutions[members.back()].key - least_key_ + 2, 0);
  segments_between_.assign(triangle(2 * segments), kNoLanes);
  MovePlanes moves;
  moves.fill<kIsa>(members.size(), [&](unsigned lane) KTOUR_INLINE_LAMBDA {
    constexpr unsigned kAhead = 16;
    const auto* const later = &from.solutions[members[std::min<std::size_t>(lane + kAhead, members.size() - 1)]];
    __builtin_prefetch(later);
    const HalfMoves& solution = from.solutions[members[lane]];
    ++lanes_below_[solution.key - least_key_ + 1];
    for (int i = 0; i < 2 * segments; i += 2)
      segments_between_[triangle(solution.segment_ends[i + 1]) + solution.segment_ends[i]].set(lane);
    return solution.moves;
  });

  std::partial_sum(lanes_below_.begin(), lanes_below_.end(), lanes_below_.begin());

  LaneNumbers count;
  while (scores_.size() < from.scores.size()) scores_.emplace_back(new PanelScores);
  for (std::size_t statistic = 0; statistic < from.scores.size(); ++statistic) {
    PanelScores& of = *scores_[statistic];
    const std::vector<Score>& own = from.scores[statistic];
    ScoreRange range{kBeyondScores, -kBeyondScores};
    for (const std::uint32_t member : members)
      range = {std::min(range.least, own[member]), std::max(range.most, own[member])};
    for (unsigned lane = 0; lane < kLanes; ++lane)
      of.own.word(lane) = lane < members.size() ? own[members[lane]] - range.least : 0;
    of.own.template transpose<kIsa>();
    of.own.bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(range.most - range.least)));
    of.own_range = range;

    of.has_place = {};
    of.places = 0;
    const Partners& partners = halves.statistics()[statistic].across[1 - side];
    for (int move = 0; move < std::ssize(partners); ++move) {
      if (partners[move].empty()) continue;
      adder.count<kIsa>(moves.data(), partners[move], count);
      of.places = std::max(of.places, count.bits);
      for (int place = 0; place < count.bits; ++place) {
        Lanes<kIsa>(count.planes[place]).store(of.across[place][move]);
        of.has_place[place].add(move);
      }
    }
  }
}

}  // namespace ktour::census
