#include "sample/degree_counters.hpp"

#include <algorithm>
#include <limits>

namespace ktour::sampling {
namespace {

constexpr std::size_t kMostOpen = 40;

std::vector<Touch> touches_of(const ColourSweep& sweep, const SweepLevel& level) {
  std::vector<Touch> touches;
  const auto add = [&](int counter, std::size_t choice, int gain) {
    auto touch = std::ranges::find(touches, counter, &Touch::counter);
    if (touch == touches.end())
      touch = touches.insert(touch, {counter, {}, {}, std::vector<int>(level.choices.size())});
    touch->gains[choice] += gain;
  };
  for (std::size_t choice = 0; choice < level.choices.size(); ++choice) {
    for (const Node to : level.choices[choice].to) add(to == kOutside ? chooser_ends_counter(sweep) : to, choice, 1);
    for (const Node end : level.choices[choice].ends) {
      if (end == kOutside) continue;
      add(end, choice, 1);
      add(receiver_ends_counter(sweep), choice, -1);
    }
  }
  return touches;
}

// Adds the touch's least and greatest gains to `sum`, or subtracts them.
void count_in(DegreeRange& sum, const Touch& touch, int sign) {
  sum.least += sign * std::ranges::min(touch.gains);
  sum.most += sign * std::ranges::max(touch.gains);
}

}  // namespace

double SweepCut::patterns() const {
  if (open.size() > kMostOpen) return std::numeric_limits<double>::infinity();
  if (surplus < 0) return 0;
  std::vector<double> ways(surplus + 1);  // by the sum of the counters so far
  ways[0] = 1;
  for (const OpenCounter& counter : open) {
    for (int sum = surplus; sum > 0; --sum) {
      for (int value = 1; value < counter.range.values() && value <= sum; ++value) ways[sum] += ways[sum - value];
    }
  }
  return ways[surplus];
}

DegreeCounters::DegreeCounters(const ColourSweep& sweep) : counters(sweep.nodes() + 2) {
  std::vector<int> goal(counters);
  for (const Node receiver : sweep.receivers) goal[receiver] = 2;
  goal[chooser_ends_counter(sweep)] = sweep.chooser_ends;
  goal[receiver_ends_counter(sweep)] = -sweep.receiver_ends;

  std::vector<DegreeRange> so_far(counters), to_come(counters);
  for (const SweepLevel& level : sweep.levels) {
    possible = possible && !level.choices.empty();
    for (const Touch& touch : touches.emplace_back(touches_of(sweep, level)))
      count_in(to_come[touch.counter], touch, 1);
  }
  for (int counter = 0; counter < counters; ++counter) possible = possible && to_come[counter].holds(goal[counter]);
  if (!possible) return;

  std::vector<DegreeRange> range(counters);
  SweepCut cut;
  cuts.push_back(cut);
  for (std::vector<Touch>& level : touches) {
    cut.surplus += 2;
    for (Touch& touch : level) {
      const int counter = touch.counter;
      count_in(so_far[counter], touch, 1);
      count_in(to_come[counter], touch, -1);
      touch.before = range[counter];
      touch.after = range[counter] = so_far[counter].towards(goal[counter], to_come[counter]);
      cut.surplus -= touch.after.least - touch.before.least;
      std::erase_if(cut.open, [&](const OpenCounter& open) { return open.counter == counter; });
      if (touch.after.values() > 1) cut.open.push_back({counter, touch.after});
    }
    cuts.push_back(cut);
  }
  possible = std::ranges::all_of(cuts, [](const SweepCut& each) { return each.patterns() > 0; });
}

double DegreeCounters::patterns() const {
  double sum = 0;
  for (const SweepCut& cut : cuts) sum += cut.patterns();
  return sum;
}

NarrowestSweep narrowest_sweep(const Problem& problem) {
  std::optional<NarrowestSweep> best;
  std::pair<double, std::size_t> least_cost;
  for (ColourSweep& sweep : sweeps_of(problem)) {
    DegreeCounters degrees(sweep);
    if (!degrees.possible) return {std::move(sweep), std::move(degrees)};
    std::pair<double, std::size_t> cost{degrees.patterns(), 0};
    for (const SweepCut& cut : degrees.cuts) cost.second = std::max(cost.second, cut.open.size());
    if (best && cost >= least_cost) continue;
    least_cost = cost;
    best = {std::move(sweep), std::move(degrees)};
  }
  return std::move(best).value();
}

}  // namespace ktour::sampling
