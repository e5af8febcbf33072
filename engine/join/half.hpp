// The solutions of one half within one cut, in groups.
#pragma once

#include "join/remainder.hpp"

namespace ktour::join {

// A half has at most 16 choosers, each with two moves.
inline constexpr int kMostHalfMoves = kMostLabels / 2, kMostSegments = kMostHalfMoves / 2;

// A segment, and the end from which it is walked: twice its number, and one more from its greater end. Segments are
// numbered by their lesser ends. The number after the last stands for an empty one.
using DirectedSegment = std::uint8_t;

struct HalfSolution {
  // The squares that each segment steps onto: from its lesser end, and kMostHalfMoves further on from its greater.
  std::array<Label, 2 * kMostHalfMoves> squares;
  // Where each segment begins. The spare room lets a copy of fixed size read past `squares`.
  std::array<std::uint8_t, kMostHalfMoves> bounds;

  const Label* begin(DirectedSegment segment) const {
    return squares.data() + segment % 2 * kMostHalfMoves + bounds[segment / 2];
  }
  int length(DirectedSegment segment) const { return bounds[segment / 2 + 1] - bounds[segment / 2]; }
};

struct SolutionGroup {
  // Small enough for the cache. The order of a cut's tours depends on it, so it must never change.
  static constexpr std::size_t kMostMembers = 64;

  // By label: the segment that leaves it, and where that ends. Where none does, the empty one and the label itself.
  std::array<DirectedSegment, kMostLabels> segment_from;
  std::array<Label, kMostLabels> mate;
  std::vector<HalfSolution> members;
};

// These add the nodes that they search to `effort`.
bool has_solution(const RemainderHalf& half, HalfDegrees degrees, std::uint64_t& effort);
// Solutions come in the order of their choices, and groups in that of their first members. No segment leaves `last`.
std::vector<SolutionGroup> solve_half(const RemainderHalf& half, HalfDegrees degrees, Label last,
                                      std::uint64_t& effort);

}  // namespace ktour::join
