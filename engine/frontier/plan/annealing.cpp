#include "frontier/plan/annealing.hpp"

#include <algorithm>
#include <cmath>

namespace ktour::frontier {
namespace {

// A guess at the logarithm of a table's size, once some squares have been the centres of their stars. It is a sum over
// the frontier, so making one square a centre, or undoing that, updates it quickly.
class FrontierWeight {
 public:
  explicit FrontierWeight(const HubGraph& graph)
      : graph_(graph), decided_(graph.id_limit()), is_centre_(graph.id_limit()) {}

  int fifths_of_bits() const { return weight_; }

  void toggle(Vertex centre) {
    weight_ -= weight_of(centre);
    is_centre_[centre] ^= 1;
    weight_ += weight_of(centre);
    for (const Vertex tip : graph_.neighbours(centre)) {
      weight_ -= weight_of(tip);
      decided_[tip] += is_centre_[centre] != 0 ? 1 : -1;
      weight_ += weight_of(tip);
    }
  }

 private:
  // With only one edge on a side, a vertex has two possible degrees and not three. With one on each, it has one.
  int weight_of(Vertex vertex) const {
    const int decided = decided_[vertex], open = graph_.degree(vertex) - decided;
    if (is_centre_[vertex] != 0 || decided == 0 || open == 0 || vertex == graph_.hub()) return 0;
    return 10 - (decided == 1 ? 3 : 0) - (open == 1 ? 3 : 0);
  }

  const HubGraph& graph_;
  std::vector<int> decided_;
  std::vector<char> is_centre_;
  int weight_ = 0;
};

class Annealer {
 public:
  Annealer(const HubGraph& graph, std::vector<Vertex>& squares, Random& random)
      : graph_(graph), squares_(squares), random_(random) {
    for (int weight = 0; weight < std::ssize(sizes_); ++weight)
      sizes_[weight] = std::exp2((weight - kMostChange) / 5.0);
  }

  void run_round(double temperature) {
    FrontierWeight frontier(graph_);
    for (int from = 0; from < std::ssize(squares_); ++from) {
      const int to = cheap_place(from, frontier, temperature);
      const auto at = [&](int place) { return squares_.begin() + place; };
      frontier.toggle(squares_[to > from ? from + 1 : from]);
      to > from ? std::rotate(at(from), at(from + 1), at(to + 1)) : std::rotate(at(to), at(from), at(from + 1));
    }
  }

 private:
  static constexpr int kReach = 12, kMostChange = 200;

  // The place near `from` where that square makes the tables smallest, with some noise. On entry and on return, the
  // centres in `frontier` are the squares before `from`.
  int cheap_place(int from, FrontierWeight& frontier, double temperature) {
    const int first = std::max(0, from - kReach), last = std::min(from + kReach, static_cast<int>(squares_.size()) - 1);
    const int base = frontier.fifths_of_bits();
    const auto size = [&] {
      return sizes_[std::clamp(frontier.fifths_of_bits() - base, -kMostChange, kMostChange) + kMostChange];
    };
    // For each place: the table's size after the other squares up to there, without the moving square and with it.
    std::array<double, 2 * kReach + 1> before{}, after{};
    for (int place = from; place > first; --place) frontier.toggle(squares_[place - 1]);
    for (int place = first; place <= last; ++place) {
      before[place - first] = size();
      if (place < last) frontier.toggle(squares_[place < from ? place : place + 1]);
    }
    frontier.toggle(squares_[from]);
    for (int place = last; place >= first; --place) {
      after[place - first] = size();
      if (place > first) frontier.toggle(squares_[place > from ? place : place - 1]);
    }
    for (int place = first; place <= from; ++place) frontier.toggle(squares_[place]);

    double cost = before[0], least = INFINITY;
    for (const double table : after) cost += table;
    int best = from;
    for (int place = first; place <= last; ++place) {
      if (place > first) cost += before[place - first] - after[place - first - 1];
      const double noise = 1 + temperature * static_cast<double>(random_.next() >> 11) * 0x1p-53;
      if (cost * noise < least) std::tie(best, least) = std::pair(place, cost * noise);
    }
    return best;
  }

  const HubGraph& graph_;
  std::vector<Vertex>& squares_;
  Random& random_;
  std::array<double, 2 * kMostChange + 1> sizes_{};
};

}  // namespace

VertexOrder annealed_route(const HubGraph& graph, VertexOrder route, int rounds, Random& random) {
  Annealer annealer(graph, route.squares, random);
  for (int round = 1; round <= rounds; ++round) annealer.run_round(1 - 1.0 * round / rounds);
  return {"in an annealed order", std::move(route.squares)};
}

}  // namespace ktour::frontier
