#include "join/half.hpp"

#include <unordered_map>

#include "join/choices.hpp"

namespace ktour::join {
namespace {

// Backtracking over the choosers, in their order. `mate_` pairs the two ends of every segment so far.
class HalfSearch {
 public:
  HalfSearch(const RemainderHalf& half, HalfDegrees degrees) : half_(half), degrees_(degrees) {}

  // Calls `found` at each solution, until it returns true. Returns whether it did.
  template <class Found>
  bool run(std::uint64_t& effort, const Found& found) {
    const HalfDegrees wanted = wanted_of(half_, degrees_);
    const bool stopped = exceeds(wanted, half_.reach) == 0 && choose(half_.choosers.data(), wanted, found);
    effort += nodes_;
    return stopped;
  }

  Label mate(Label end) const { return mate_[end]; }
  HalfSolution solution() const;

 private:
  using Chooser = RemainderHalf::Chooser;

  template <class Found>
  bool choose(const Chooser* chooser, HalfDegrees wanted, const Found& found) {
    ++nodes_;
    if (chooser == half_.choosers.data() + half_.choosers.size()) return found();
    return for_each_choice(*chooser, !has(degrees_.twice, chooser->label), wanted, mate_,
                           [&](Label one, Label other)
                               KTOUR_INLINE_LAMBDA { return link(chooser, one, other, wanted, found); });
  }

  template <class Found>
  KTOUR_INLINE bool link(const Chooser* chooser, Label one, Label other, HalfDegrees wanted, const Found& found) {
    const Label label = chooser->label, far_one = mate_[one], far_other = mate_[other];
    links_[one][has(wanted.twice, one) ? 1 : 0] = links_[other][has(wanted.twice, other) ? 1 : 0] = label;
    links_[label] = {one, other};
    mate_[far_one] = far_other;
    mate_[far_other] = far_one;
    const bool stopped = choose(chooser + 1, after_choice(wanted, one, other), found);
    mate_[far_one] = one;
    mate_[far_other] = other;
    return stopped;
  }

  const RemainderHalf& half_;
  const HalfDegrees degrees_;
  ByLabel mate_ = kIdentity;
  std::array<std::array<Label, 2>, kMostLabels> links_{};  // by label: its neighbours; an end has only the first
  std::uint64_t nodes_ = 0;
};

HalfSolution HalfSearch::solution() const {
  HalfSolution solution{};
  int segment = 0, filled = 0;
  for (LabelSet ends = degrees_.segment_ends(); ends != 0;) {
    const Label from = least(ends), to = mate_[from];
    const int begin = filled;
    for (Label before = from, at = links_[from][0]; at != to; ++filled) {
      solution.squares[filled] = at;
      before = std::exchange(at, static_cast<Label>(links_[at][0] ^ links_[at][1] ^ before));
    }
    Label* const backwards = &solution.squares[kMostHalfMoves];
    std::reverse_copy(&solution.squares[begin], &solution.squares[filled], backwards + begin);
    solution.squares[filled] = to;
    backwards[filled++] = from;
    solution.bounds[++segment] = static_cast<std::uint8_t>(filled);
    ends &= ~(only(from) | only(to));
  }
  solution.bounds[segment + 1] = static_cast<std::uint8_t>(filled);
  return solution;
}

SolutionGroup group_like(const HalfSearch& search, LabelSet ends, Label last) {
  const auto empty = static_cast<DirectedSegment>(std::popcount(ends));
  SolutionGroup group{{}, kIdentity, {}};
  group.segment_from.fill(empty);
  for (DirectedSegment segment = 0; ends != 0;) {
    const Label from = least(ends), to = search.mate(from);
    group.segment_from[from] = segment++;
    group.segment_from[to] = segment++;
    group.mate[from] = to;
    group.mate[to] = from;
    ends &= ~(only(from) | only(to));
  }
  group.segment_from[last] = empty;
  group.mate[last] = last;
  return group;
}

// The greater end of each segment, six bits each.
using PairingKey = __uint128_t;

PairingKey pairing_key(const HalfSearch& search, LabelSet ends) {
  PairingKey key = 0;
  while (ends != 0) {
    const Label mate = search.mate(least(ends));
    key = key * kMostLabels + mate;
    ends = without_least(ends) & ~only(mate);
  }
  return key;
}

struct PairingKeyHash {
  std::size_t operator()(PairingKey key) const noexcept { return static_cast<std::size_t>(key ^ key >> 64); }
};

}  // namespace

bool has_solution(const RemainderHalf& half, HalfDegrees degrees, std::uint64_t& effort) {
  return HalfSearch(half, degrees).run(effort, [] { return true; });
}

std::vector<SolutionGroup> solve_half(const RemainderHalf& half, HalfDegrees degrees, Label last,
                                      std::uint64_t& effort) {
  std::vector<SolutionGroup> groups;
  std::unordered_map<PairingKey, std::size_t, PairingKeyHash> newest_group;
  HalfSearch search(half, degrees);
  search.run(effort, [&] {
    auto [newest, is_first] = newest_group.try_emplace(pairing_key(search, degrees.segment_ends()));
    if (is_first || groups[newest->second].members.size() == SolutionGroup::kMostMembers) {
      newest->second = groups.size();
      groups.push_back(group_like(search, degrees.segment_ends(), last));
    }
    groups[newest->second].members.push_back(search.solution());
    return false;
  });
  return groups;
}

}  // namespace ktour::join
