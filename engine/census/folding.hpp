// Folding a census by symmetry: only some tours are scored, and each counts for its images too.
//
// Paths are folded by their ends: of the pairs of ends that symmetry or reversal makes alike, one stands for all.
//
// Cycles have no ends, and on the chessboard only the half turn maps a cut to a cut. The other symmetries are used
// within a cut. A *window* is a set of moves, such as those of one quarter of the board, whose every image lies within
// one half. The moves that a tour makes in each image give it a *key*, and symmetries permute those keys. So of a
// tour's images it is enough to score the one with the greatest key in the first window. Each half knows its own keys,
// so most solutions of one half drop out, and the others meet only solutions with lesser keys.
//
// Where several keys are the greatest, the set of these *ties* decides: the least such set in each orbit counts for
// the whole orbit. The slices of a stored census rest on all of this, so it must never change.
#pragma once

#include "graph/group.hpp"
#include "join/remainder.hpp"

namespace ktour::census {

// Bit i stands for the image of the window under symmetry i.
using WindowSet = std::uint8_t;
inline constexpr int kMostWindows = 8, kKeyBits = 12;

// By window. The keys of a set of moves are the XOR of those of each.
using WindowKeys = std::array<std::uint16_t, kMostWindows>;

// The pairs in which the solution of `side` has the greatest key, in `window`.
struct FoldedPairs {
  int side = 0;
  WindowSet window = 1;
  std::array<std::uint8_t, 1 << kMostWindows> weight_by_ties{};  // the tours that each stands for
};

// For each pair of ends that stands for others, how many it stands for.
std::map<Edge, std::uint64_t> fold_ends(const Problem& problem, std::span<const Edge> end_pairs);

class Folding {
 public:
  // The symmetries must keep the problem, and the identity comes first. `moves` are those of each half.
  Folding(const Board& board, std::span<const Symmetry> symmetries, const join::Remainder& remainder,
          const std::array<std::vector<Edge>, 2>& moves);

  // A window's key is never 0, and a half has 0 for the windows of the other.
  const WindowKeys& keys_of_no_move(int side) const { return keys_of_no_move_[side]; }
  WindowKeys keys_of(Edge move) const;

  // What stands for the cut and its images; nothing if one of those does.
  std::vector<const FoldedPairs*> pairs_of(const join::JoinCut& cut) const;

 private:
  // A symmetry that maps cuts to cuts.
  struct CutImage {
    std::array<join::Label, join::kMostLabels> labels{};
    bool swaps_halves = false;
    FoldedPairs pairs;
  };

  std::map<Edge, WindowKeys> keys_;
  std::array<WindowKeys, 2> keys_of_no_move_{};
  std::vector<CutImage> cut_images_;
};

}  // namespace ktour::census
