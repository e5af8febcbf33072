#include "sample/outlooks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace ktour::sampling {
namespace {

constexpr int kRounds = 200;
constexpr double kMostOdds = 1e4;  // keeps forced moves finite, and unlikely ones possible

using Ways = std::array<double, 3>;  // to take 0, 1 and 2 moves

Ways with_move(Ways ways, double odds) { return {ways[0], ways[1] + odds * ways[0], ways[2] + odds * ways[1]}; }

// The sweep's counters and choosers are the vertices of a graph, in which each must take a number of its edges.
class Beliefs {
 public:
  Beliefs(const Sweep& sweep, const Degrees& degrees) : vertices_(degrees.counters) {
    vertices_[chooser_ends_counter(sweep)].needs = sweep.chooser_ends;
    vertices_[receiver_ends_counter(sweep)].needs = sweep.receiver_ends;
    for (int t = 0; t < std::ssize(sweep.turns); ++t) add_turn(sweep, t);
    for (int round = 0; round < kRounds; ++round) {
      for (const Vertex& vertex : vertices_) tell_neighbours(vertex);
    }
  }

  Outlook outlook(const Touch& touch, int turn) const {
    const Vertex& vertex = vertices_[touch.counter];
    Ways ways{1, 0, 0};
    int forced = 0;
    for (const End& end : vertex.ends) {
      if (end.turn <= turn) continue;
      if (end.forced) {
        ++forced;
      } else {
        ways = with_move(ways, odds_[end.heard]);
      }
    }
    Outlook outlook{};
    for (int value = touch.after.least; value <= touch.after.most; ++value) {
      outlook[std::abs(value)] = ways[vertex.needs - forced - std::abs(value)];
    }
    return outlook;
  }

 private:
  // One end of an edge. What it hears is odds_[heard], and what it tells is beside that.
  struct End {
    std::size_t heard;
    int turn;
    bool forced;
  };
  struct Vertex {
    int needs = 2;
    std::vector<End> ends;
  };

  void add_turn(const Sweep& sweep, int t) {
    const Turn& turn = sweep.turns[t];
    std::map<std::pair<int, int>, std::size_t> uses;
    for (const Choice& choice : turn.choices) {
      for (const Node to : choice.to) ++uses[{turn.chooser, to == kOutside ? chooser_ends_counter(sweep) : to}];
      for (const Node end : choice.ends) {
        if (end != kOutside) ++uses[{receiver_ends_counter(sweep), end}];
      }
    }
    for (const auto& [edge, choices] : uses) {
      for (const int vertex : {edge.first, edge.second}) {
        vertices_[vertex].ends.push_back({odds_.size(), t, choices == turn.choices.size()});
        odds_.push_back(1);
      }
    }
  }

  void tell_neighbours(const Vertex& vertex) {
    const auto needs = vertex.needs - std::ranges::count(vertex.ends, true, &End::forced);
    const auto counting = [&](Ways ways, const End& end) {
      return end.forced ? ways : with_move(ways, odds_[end.heard]);
    };
    later_.assign(vertex.ends.size() + 1, {1, 0, 0});
    for (std::size_t i = vertex.ends.size(); i-- > 0;) later_[i] = counting(later_[i + 1], vertex.ends[i]);
    Ways earlier{1, 0, 0};
    for (std::size_t i = 0; i < vertex.ends.size(); earlier = counting(earlier, vertex.ends[i++])) {
      const auto others = [&](std::ptrdiff_t moves) {
        double ways = 0;
        for (int before = 0; before <= moves; ++before) ways += earlier[before] * later_[i + 1][moves - before];
        return ways;
      };
      const double odds = others(needs) == 0 ? kMostOdds : others(needs - 1) / others(needs);
      double& told = odds_[vertex.ends[i].heard ^ 1];
      told = std::sqrt(told * std::clamp(odds, 1 / kMostOdds, kMostOdds));  // half way, or it would swing
    }
  }

  std::vector<Vertex> vertices_;
  std::vector<double> odds_;
  std::vector<Ways> later_;
};

}  // namespace

std::vector<std::vector<Outlook>> outlooks_of(const Sweep& sweep, const Degrees& degrees) {
  const Beliefs beliefs(sweep, degrees);
  std::vector<std::vector<Outlook>> outlooks(sweep.turns.size());
  for (int turn = 0; turn < std::ssize(outlooks); ++turn) {
    for (const Touch& touch : degrees.touches[turn]) outlooks[turn].push_back(beliefs.outlook(touch, turn));
  }
  return outlooks;
}

}  // namespace ktour::sampling
