// A tour of any graph from a 2-factor, whose cycles are patched together (Karp, SIAM J. Comput. 8, 1979).
//
// Where two cycles have links a-b and c-d, and a-c and b-d are moves, exchanging the pairs makes them one: a 2-opt
// move. On a board that leaves few cycles. Each of those is then *kicked*: it loses a link and gains one that leaves
// it, and an alternating path mends the 2-factor. Kicks that end in more cycles are taken back.
#pragma once

#include "construct/alternating_paths.hpp"
#include "construct/disjoint_sets.hpp"

namespace ktour::construct {

class CyclePatcher {
 public:
  // All three must outlive it.
  CyclePatcher(TwoFactor& factor, Random& random, WorkMeter& meter);

  // Gives every node two links. False if it fails, which is a proof on a board with colours.
  bool fill();
  // After fill. False if so many rounds of kicks in a row have left the fewest cycles so far as they were.
  bool patch(int patience);

 private:
  void link_greedily();
  int label_cycles();
  int merge_cycles();
  bool merge_at(Square a);
  void kick(Square a);
  void kick_some(int most);

  TwoFactor& factor_;
  Random& random_;
  WorkMeter& meter_;
  AlternatingPaths paths_;
  std::vector<int> label_;  // by node: its cycle when they were last labelled
  DisjointSets merged_;     // by label: the merges since then
};

// Merges cycles of a full factor that has the problem's symmetry, and keeps that: each 2-opt move is made with its
// images. Returns how many cycles are left.
int merge_with_images(TwoFactor& factor, WorkMeter& meter);

}  // namespace ktour::construct
