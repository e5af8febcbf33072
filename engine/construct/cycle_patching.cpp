#include "construct/cycle_patching.hpp"

namespace ktour::construct {

CyclePatcher::CyclePatcher(TwoFactor& factor, Random& random, WorkMeter& meter)
    : factor_(factor), random_(random), meter_(meter), paths_(factor, random, meter) {}

// Row by row, each square takes the neighbours that have the least choice left, as in Warnsdorff's rule.
void CyclePatcher::link_greedily() {
  const auto spare_moves = [&](Square square, Square after) {
    const auto is_open = [&](Square other) { return other > after && factor_.has_room(other); };
    return std::ranges::count_if(factor_.neighbours(square), is_open) +
           (factor_.links(square)[0] == TwoFactor::kNone ? 0 : 1);
  };
  for (Square square = 0; square < factor_.problem().board.cells(); ++square) {
    while (factor_.has_room(square)) {
      meter_.spend(4 * std::ssize(factor_.neighbours(square)));
      std::pair<std::ptrdiff_t, Square> best{PTRDIFF_MAX, TwoFactor::kNone};
      for (const Square other : factor_.neighbours(square)) {
        if (factor_.has_room(other) && !factor_.are_linked(square, other))
          best = std::min(best, {spare_moves(other, square), other});
      }
      if (best.second == TwoFactor::kNone) break;
      factor_.link(square, best.second);
    }
    factor_.forget_changes();
  }
}

bool CyclePatcher::fill() {
  constexpr int kTriesWithoutColours = 8;
  link_greedily();
  const int tries = factor_.problem().board.has_colours() ? 1 : kTriesWithoutColours;
  for (Square node = 0; node < factor_.nodes(); ++node) {
    for (int failures = 0; factor_.has_room(node); factor_.forget_changes()) {
      if (!paths_.augment(node) && ++failures == tries) return false;
    }
  }
  return true;
}

int CyclePatcher::label_cycles() {
  meter_.spend(factor_.nodes());
  merged_ = DisjointSets(factor_.label_cycles(label_));
  return merged_.labels();
}

bool CyclePatcher::merge_at(Square a) {
  meter_.spend(std::ssize(factor_.neighbours(a)));
  const int own = merged_.root_of(label_[a]);
  for (const Square c : factor_.neighbours(a)) {
    const int other = merged_.root_of(label_[c]);
    if (other == own) continue;
    for (const Square b : factor_.links(a)) {
      for (const Square d : factor_.links(c)) {
        if (!factor_.exchange(a, b, c, d)) continue;
        merged_.merge(own, other);
        return true;
      }
    }
  }
  return false;
}

// Returns how many are left. Every merge has a side that is not the largest cycle, which is most of the board.
int CyclePatcher::merge_cycles() {
  int cycles = label_cycles();
  const int largest = merged_.largest();
  for (Square square = 0; cycles > 1 && square < factor_.problem().board.cells(); ++square) {
    if (label_[square] < 0 || label_[square] == largest) continue;
    while (merge_at(square)) --cycles;
  }
  return cycles;
}

void CyclePatcher::kick(Square a) {
  const Square b = factor_.links(a)[random_.below(2)];
  const std::span<const Square> squares = factor_.neighbours(a);
  if (!factor_.can_unlink(a, b) || squares.empty()) return;
  const Square c = squares[random_.below(squares.size())];
  if (factor_.are_linked(a, c)) return;
  const std::size_t changes = factor_.changes();
  factor_.unlink(a, b);
  if (!paths_.augment(a, c)) factor_.undo_to(changes);
}

// One random square of each of some smaller cycles. Now and then any square or an end is kicked too, since the way out
// may lie elsewhere.
void CyclePatcher::kick_some(int most) {
  const int cells = factor_.problem().board.cells();
  const int largest = merged_.largest();
  std::vector<std::pair<Square, std::uint64_t>> chosen(merged_.labels());  // and how many it was chosen from
  for (Square square = 0; square < cells; ++square) {
    if (label_[square] < 0 || label_[square] == largest || factor_.neighbours(square).size() <= 1) continue;
    const auto is_elsewhere = [&](Square other) { return label_[other] != label_[square]; };
    if (std::ranges::none_of(factor_.neighbours(square), is_elsewhere)) continue;
    if (auto& [choice, among] = chosen[label_[square]]; random_.below(++among) == 0) choice = square;
  }
  std::erase_if(chosen, [](const auto& entry) { return entry.second == 0; });
  for (; most > 0 && !chosen.empty(); --most, chosen.pop_back()) {
    std::swap(chosen[random_.below(chosen.size())], chosen.back());
    kick(chosen.back().first);
  }
  if (random_.below(3) != 0) return;
  const bool moves_an_end = factor_.nodes() > cells && random_.below(2) == 0;
  const auto any = static_cast<Square>(random_.below(moves_an_end ? 2 : cells));
  const Square square = moves_an_end ? factor_.links(cells + any)[1] : any;
  if (!factor_.is_hole(square)) kick(square);
}

bool CyclePatcher::patch(int patience) {
  // One in so many single kicks that end in more cycles is kept, to leave a local minimum.
  constexpr std::uint64_t kRoundsForEachSetback = 32;
  int cycles = merge_cycles(), fewest = cycles, kicks = cycles;
  for (int idle = 0; cycles > 1; ++idle) {
    if (idle == patience) return false;
    factor_.forget_changes();
    label_cycles();
    kick_some(kicks);
    const int after = merge_cycles();
    if (after > cycles && (kicks > 1 || random_.below(kRoundsForEachSetback) != 0)) {
      factor_.undo_to(0);
      kicks = std::max(1, kicks / 2);
      continue;
    }
    if (after < cycles) kicks = std::min(after, 2 * kicks);
    cycles = after;
    if (cycles < fewest) idle = 0;
    fewest = std::min(fewest, cycles);
  }
  return true;
}

// An image of a move can part again what the move has joined, so the cycles are counted after each.
int merge_with_images(TwoFactor& factor, WorkMeter& meter) {
  constexpr int kMostFailures = 200;
  std::vector<int> labels, labels_after;
  std::size_t cycles = factor.label_cycles(labels).size();
  int failures = 0;
  const auto try_exchange = [&](const std::array<Square, 4>& first) {
    factor.forget_changes();
    bool is_allowed = factor.exchange(first[0], first[1], first[2], first[3]);
    if (!is_allowed) return;
    for (auto nodes = first; is_allowed;) {
      for (Square& node : nodes) node = factor.image(node);
      const auto [a, b, c, d] = nodes;
      // The images end when they come round to the first move itself.
      const Edge gone = edge_between(a, b);
      const bool unlinks_the_same =
          gone == edge_between(first[0], first[1]) || gone == edge_between(first[2], first[3]);
      if (unlinks_the_same && std::ranges::is_permutation(nodes, first) && factor.are_linked(a, c)) break;
      is_allowed = factor.exchange(a, b, c, d);
    }
    meter.spend(factor.nodes());
    const std::size_t after = is_allowed ? factor.label_cycles(labels_after).size() : cycles;
    if (after >= cycles) {
      ++failures;
      return factor.undo_to(0);
    }
    cycles = after;
    failures = 0;
    labels.swap(labels_after);
  };
  for (Square a = 0; a < factor.problem().board.cells() && cycles > 1 && failures < kMostFailures; ++a) {
    for (const Square c : factor.neighbours(a)) {
      for (int sides = 0; sides < 4 && labels[a] != labels[c]; ++sides) {
        try_exchange({a, factor.links(a)[sides / 2], c, factor.links(c)[sides % 2]});
      }
    }
  }
  return static_cast<int>(cycles);
}

}  // namespace ktour::construct
