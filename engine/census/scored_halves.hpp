// The two halves of a remainder as a census sees them, and their solutions within a cut, each with its own scores.
#pragma once

#include "census/folding.hpp"
#include "census/half_diagram.hpp"
#include "census/move_scores.hpp"
#include "join/half.hpp"

namespace ktour::census {

// A half's moves are numbered, and there are at most 128: eight for each of its choosers.
inline constexpr int kMostMoves = 128;

struct MoveMask {
  std::array<std::uint64_t, kMostMoves / 64> words{};

  void add(int move) { words[move / 64] |= std::uint64_t{1} << move % 64; }
  template <class Visit>
  KTOUR_INLINE void for_each_of(const MoveMask& among, const Visit& visit) const {
    for (int word = 0; word < kMostMoves / 64; ++word) {
      for (std::uint64_t rest = words[word] & among.words[word]; rest != 0; rest &= rest - 1)
        visit(word * 64 + std::countr_zero(rest));
    }
  }
  template <class Visit>
  KTOUR_INLINE void for_each(const Visit& visit) const {
    for_each_of(*this, visit);
  }
};

// One solution of a half.
struct alignas(64) HalfMoves {
  MoveMask moves;
  // The two ends of each segment in turn, by their places among the cut's ends. A path is made into a cycle by one more
  // link between its ends, which counts as the first half's.
  std::array<std::uint8_t, join::kMostHalfMoves> segment_ends;
  std::uint16_t key;  // the greatest of its windows'
  WindowSet ties;     // the windows that have that key
};

// What a stem's cuts share. The problem and the remainder must outlive it.
class ScoredHalves {
 public:
  // A statistic by the numbers of each half's moves.
  struct HalfScores {
    MoveScores scores;
    std::array<Partners, 2> own, across;
  };

  // Only cycles can be folded by more than the identity.
  ScoredHalves(const Problem& problem, const join::Remainder& remainder, std::span<const Route> routes,
               std::span<const Statistic> statistics, std::span<const Symmetry> symmetries);

  const Folding& folding() const { return folding_; }
  const std::vector<HalfScores>& statistics() const { return statistics_; }

  // The diagram is scratch space. Either list may be left empty if the other is.
  std::array<std::vector<HalfMoves>, 2> solve(const join::JoinCut& cut, HalfDiagram& diagram, Isa isa,
                                              std::uint64_t& effort) const;
  // The score of each solution alone. That of the first half includes the moves outside the remainder.
  std::vector<Score> own_scores(const join::JoinCut& cut, int side, std::size_t statistic,
                                std::span<const HalfMoves> solutions, PairCounter& counter, Isa isa) const;

  // Writes the labels of the path through the remainder that two solutions make.
  void spell(const join::JoinCut& cut, const MoveMask& first, const MoveMask& second, join::Label* labels) const;
  // The same with the stem. A cycle begins anywhere.
  Tour tour_of(const join::JoinCut& cut, const MoveMask& first, const MoveMask& second) const;

 private:
  // What a move adds to a solution, in a form that one instruction can add.
  struct alignas(32) MoveMark {
    MoveMask moves;
    WindowKeys keys{};
  };

  class HalfWalk;

  std::vector<Edge> moves_outside(const join::JoinCut& cut) const;

  const Problem& problem_;
  const join::Remainder& remainder_;
  std::array<std::vector<std::pair<join::Label, join::Label>>, 2> labels_;  // of each move: the chooser first
  const std::array<std::vector<Edge>, 2> moves_;
  const Folding folding_;
  std::array<join::RemainderHalf, 2> searched_;
  std::array<std::vector<std::array<MoveMark, join::kMostLabels>>, 2> marks_;  // by chooser and by label
  std::vector<HalfScores> statistics_;
};

// The plane of each move of up to 1,024 solutions.
struct MovePlanes {
  std::array<LaneWords, kMostMoves / 64> parts;

  const Plane* data() const { return reinterpret_cast<const Plane*>(this); }

  template <Isa kIsa, class MovesInLane>
  KTOUR_INLINE void fill(std::size_t lanes, const MovesInLane& moves_in) {
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      const MoveMask moves = lane < lanes ? moves_in(lane) : MoveMask();
      for (std::size_t part = 0; part < parts.size(); ++part) parts[part].word(lane) = moves.words[part];
    }
    for (LaneWords& part : parts) part.transpose<kIsa>();
  }
};

}  // namespace ktour::census
