// How a count fits into less memory, or is shared out: it is split into subproblems, which are counted in a pass each.
//
// A subproblem fixes the degrees that some vertices, the splitters, have at the cut. Each makes a table about a third
// as large, but only once the sweep has decided its edges. The steps before that are repeated in every pass, so passes
// do not help on a long board.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "frontier/plan.hpp"

namespace ktour::frontier {

// The tours that one pass counts.
struct Subproblem {
  FixedDegrees fixed;
  int copies = 1;    // how often it counts: more than once if it stands for its mirror images
  double share = 1;  // of the term's time, by the forecast
};

// The vertices at the cut whose degree there is open: first those whose edges the sweeps decide first, and the hub
// last. A vertex and its mirror image stand together.
std::vector<Splitter> splitters_of(const HubGraph& graph, const SweepPlan& plan);

// Whether the subproblem has yet to be split for the plan's fold (fold.hpp). That saves time even if it would fit.
inline bool awaits_fold(const SweepPlan& plan, const FixedDegrees& fixed) { return fixed.size() < plan.folded; }

// The parts of a subproblem by the next splitter; none if all are fixed. Their shares are not yet set.
std::vector<Subproblem> parts_of(const SweepPlan& plan, const Subproblem& subproblem);

// The same with their shares, and the one that needs most memory last.
std::vector<Subproblem> split(const HubGraph& graph, const SweepPlan& plan, const Subproblem& subproblem);

PassCost cost_of_pass(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed,
                      const Portions& portions = {});

// Whether a subproblem that is too large for `bytes` is better split than counted in portions at the given cost.
bool is_better_split(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed,
                     const PassCost& in_portions, double bytes);

// When to stop splitting: a pass needs at most these bytes, and there are at least this many.
struct PassGoal {
  double bytes = 0;
  double passes = 1;
};

// One pass, and how many like it would make up the subproblem.
struct SamplePass {
  FixedDegrees fixed;
  PassCost cost;
  double passes = 1;

  double seconds() const { return cost.seconds * passes; }
  bool meets(const PassGoal& goal) const { return cost.bytes <= goal.bytes && passes >= goal.passes; }
};

// What a subproblem costs if it is split until its passes meet a goal. Degree 1 leaves a loose end, so the passes with
// many splitters of that degree are the largest, and are split furthest.
struct CostInPasses {
  SamplePass usual, heavy;  // with degree 1 at half of the splitters, and at three quarters
  SamplePass heaviest;      // the largest part of every split, which shows whether all passes can fit

  double seconds() const { return mean_of(usual.seconds(), heavy.seconds()); }
  double passes() const { return mean_of(usual.passes, heavy.passes); }
  double bytes() const { return std::max({usual.cost.bytes, heavy.cost.bytes, heaviest.cost.bytes}); }
  bool meets(const PassGoal& goal) const { return bytes() <= goal.bytes && usual.meets(goal); }

 private:
  static double mean_of(double of_usual, double of_heavy) { return (3 * of_usual + of_heavy) / 4; }
};

// The cost in passes that meet the goal or, if those would take unreasonably long, that come nearest to it. Once the
// count is seen to take longer than `most_seconds`, the samples may be left unfinished.
CostInPasses cost_within(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, const PassGoal& goal,
                         double most_seconds = INFINITY);

// About `samples` of the passes that meet the goal, spread evenly over the tree of splits. Their seconds() add up to
// the whole time. This is slower than cost_within, and nearer the truth where passes barely fit.
std::vector<SamplePass> spread_passes(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed,
                                      const PassGoal& goal, int samples);
double seconds_of(std::span<const SamplePass> passes);

// CostInPasses::usual alone, which is quicker.
SamplePass usual_pass(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, const PassGoal& goal,
                      double most_seconds = INFINITY);

}  // namespace ktour::frontier
