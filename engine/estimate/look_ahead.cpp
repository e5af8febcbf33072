#include "estimate/look_ahead.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace ktour::sampling {
namespace {

constexpr int kRounds = 200;
constexpr double kMostOdds = 1e4;  // keeps forced edges finite, and unlikely ones possible

using EdgeWays = std::array<double, 3>;  // to take 0, 1 and 2 edges

EdgeWays with_edge(EdgeWays ways, double odds) { return {ways[0], ways[1] + odds * ways[0], ways[2] + odds * ways[1]}; }

// The sweep's counters and choosers are the vertices of a graph, in which each must take a number of its edges.
class DegreeMessages {
 public:
  DegreeMessages(const ColourSweep& sweep, const DegreeCounters& degrees) : vertices_(degrees.counters) {
    vertices_[chooser_ends_counter(sweep)].needs = sweep.chooser_ends;
    vertices_[receiver_ends_counter(sweep)].needs = sweep.receiver_ends;
    for (int t = 0; t < std::ssize(sweep.levels); ++t) add_level(sweep, t);
    for (int round = 0; round < kRounds; ++round) {
      for (const MessageNode& vertex : vertices_) tell_neighbours(vertex);
    }
  }

  LookAhead look_ahead(const Touch& touch, int level) const {
    const MessageNode& vertex = vertices_[touch.counter];
    EdgeWays ways{1, 0, 0};
    int forced = 0;
    for (const HalfEdge& end : vertex.ends) {
      if (end.level <= level) continue;
      if (end.forced) {
        ++forced;
      } else {
        ways = with_edge(ways, odds_[end.heard]);
      }
    }
    LookAhead look_ahead{};
    for (int value = touch.after.least; value <= touch.after.most; ++value) {
      look_ahead[std::abs(value)] = ways[vertex.needs - forced - std::abs(value)];
    }
    return look_ahead;
  }

 private:
  // The message that comes in along the edge is odds_[heard], and the one that goes out is odds_[heard ^ 1].
  struct HalfEdge {
    std::size_t heard;
    int level;
    bool forced;
  };
  struct MessageNode {
    int needs = 2;
    std::vector<HalfEdge> ends;
  };

  void add_level(const ColourSweep& sweep, int t) {
    const SweepLevel& level = sweep.levels[t];
    std::map<std::pair<int, int>, std::size_t> uses;
    for (const LevelChoice& choice : level.choices) {
      for (const Node to : choice.to) ++uses[{level.chooser, to == kOutside ? chooser_ends_counter(sweep) : to}];
      for (const Node end : choice.ends) {
        if (end != kOutside) ++uses[{receiver_ends_counter(sweep), end}];
      }
    }
    for (const auto& [edge, choices] : uses) {
      for (const int vertex : {edge.first, edge.second}) {
        vertices_[vertex].ends.push_back({odds_.size(), t, choices == level.choices.size()});
        odds_.push_back(1);
      }
    }
  }

  void tell_neighbours(const MessageNode& vertex) {
    const auto needs = vertex.needs - std::ranges::count(vertex.ends, true, &HalfEdge::forced);
    const auto counting = [&](EdgeWays ways, const HalfEdge& end) {
      return end.forced ? ways : with_edge(ways, odds_[end.heard]);
    };
    later_.assign(vertex.ends.size() + 1, {1, 0, 0});
    for (std::size_t i = vertex.ends.size(); i-- > 0;) later_[i] = counting(later_[i + 1], vertex.ends[i]);
    EdgeWays earlier{1, 0, 0};
    for (std::size_t i = 0; i < vertex.ends.size(); earlier = counting(earlier, vertex.ends[i++])) {
      const auto others = [&](std::ptrdiff_t edges) {
        double ways = 0;
        for (int before = 0; before <= edges; ++before) ways += earlier[before] * later_[i + 1][edges - before];
        return ways;
      };
      const double odds = others(needs) == 0 ? kMostOdds : others(needs - 1) / others(needs);
      double& told = odds_[vertex.ends[i].heard ^ 1];
      told = std::sqrt(told * std::clamp(odds, 1 / kMostOdds, kMostOdds));  // damped, or it would oscillate
    }
  }

  std::vector<MessageNode> vertices_;
  std::vector<double> odds_;
  std::vector<EdgeWays> later_;
};

}  // namespace

std::vector<std::vector<LookAhead>> look_aheads_of(const ColourSweep& sweep, const DegreeCounters& degrees) {
  const DegreeMessages beliefs(sweep, degrees);
  std::vector<std::vector<LookAhead>> look_aheads(sweep.levels.size());
  for (int level = 0; level < std::ssize(look_aheads); ++level) {
    for (const Touch& touch : degrees.touches[level]) look_aheads[level].push_back(beliefs.look_ahead(touch, level));
  }
  return look_aheads;
}

}  // namespace ktour::sampling
