#include "frontier/tracer.hpp"

#include <unordered_set>

#include "frontier/branching.hpp"
#include "frontier/plan/planner.hpp"
#include "frontier/terms.hpp"
#include "graph/mates.hpp"

namespace ktour {
namespace frontier {

struct TracedEdge {
  Vertex a, b;
  int later_at_a = 0, later_at_b = 0;  // the vertex's edges after this one
  bool is_forced = false;
  ParallelEdges kinds{};
};

}  // namespace frontier

namespace {

using frontier::HubGraph;
using frontier::TracedEdge;

// The mates of all vertices, with their hash. Changes are logged, so that they can be taken back.
struct HashedMates {
  explicit HashedMates(int size) : mates(size) {
    for (int place = 0; place < size; ++place) mates[place] = place;
  }

  int mate(int place) const { return mates[place]; }
  void set_mate(int place, int mate) {
    log.emplace_back(place, mates[place]);
    change(place, mate);
  }
  void undo_to(std::size_t changes) {
    for (; log.size() > changes; log.pop_back()) change(log.back().first, log.back().second);
  }
  void change(int place, int mate) {
    const auto key = [&](int value) { return scramble((std::uint64_t{1} + place) << 32 | (value - kInterior)); };
    hash ^= key(std::exchange(mates[place], mate)) ^ key(mate);
  }

  std::vector<int> mates;
  std::vector<std::pair<int, int>> log;
  std::uint64_t hash = 0;
};

std::vector<TracedEdge> edges_along(const HubGraph& graph, const frontier::EdgeOrder& order) {
  std::vector<TracedEdge> edges;
  std::vector<int> decided(graph.id_limit());
  for (const auto& [centre, tips] : order.stars) {
    for (const Vertex tip : tips) {
      edges.push_back({centre, tip, graph.degree(centre) - ++decided[centre], graph.degree(tip) - ++decided[tip],
                       graph.is_forced(centre, tip), graph.edges_between(centre, tip)});
    }
  }
  return edges;
}

// The edges of a Hamiltonian cycle, or none.
std::set<Edge> trace_cycle(const HubGraph& graph, const std::vector<TracedEdge>& edges, std::uint64_t most_states,
                           const Control& control) {
  constexpr int kLeave = 2;  // choices 0 and 1 take an even and an odd edge
  struct EdgeChoice {
    std::size_t changes;
    int taken, parity;  // of the edges before this one
    int choice = -1;
  };
  MateArray<HashedMates> mates(graph.id_limit());
  std::unordered_set<std::uint64_t> seen;
  for (std::vector<EdgeChoice> stack{{0, 0, 0}}; !stack.empty() && seen.size() < most_states;) {
    control.throw_if_stopped();
    const TracedEdge& edge = edges[stack.size() - 1];
    EdgeChoice& top = stack.back();
    mates.undo_to(top.changes);
    if (++top.choice > (edge.is_forced ? 1 : kLeave)) {
      stack.pop_back();
      continue;
    }
    const bool takes = top.choice != kLeave;
    if (takes && (edge.kinds[top.choice] == 0 || mates.degree(edge.a) == 2 || mates.degree(edge.b) == 2)) continue;
    const int taken = top.taken + (takes ? 1 : 0), parity = top.parity ^ (top.choice & 1);
    if (takes && mates.add_edge(edge.a, edge.b) == Closure::cycle) {
      if (taken < graph.size() || (graph.has_parity() && parity == 0)) continue;
      if (std::ranges::any_of(std::span(edges).subspan(stack.size()), &TracedEdge::is_forced)) continue;
      std::set<Edge> cycle;
      for (std::size_t i = 0; i < stack.size(); ++i) {
        if (stack[i].choice != kLeave) cycle.insert(edge_between(edges[i].a, edges[i].b));
      }
      return cycle;
    }
    if (mates.degree(edge.a) + edge.later_at_a < 2 || mates.degree(edge.b) + edge.later_at_b < 2) continue;
    if (stack.size() < edges.size() && seen.insert(mates.hash + 2 * stack.size() + parity).second) {
      stack.push_back({mates.log.size(), taken, parity});
    }
  }
  return {};
}

int simple_width(const HubGraph& graph) {
  return graph.plain_count() ? 0 : frontier::width_of(graph, frontier::simple_order(graph).stars);
}

}  // namespace

int rough_width(const Problem& problem) { return simple_width(HubGraph(problem)); }

struct FrontierTracer::TracedTerm {
  HubGraph graph;
  std::vector<TracedEdge> edges;
};

FrontierTracer::FrontierTracer(const Problem& problem) : problem_(problem) {
  constexpr int kWidestToPlan = 24;
  for (const frontier::Term& term : frontier::terms_of(problem, false).terms) {
    HubGraph graph = term.graph();
    if (graph.plain_count()) continue;
    // Planning can take a second, and seldom makes a wide order narrow.
    if (simple_width(graph) > kWidestToPlan) frontier::throw_too_wide();
    const frontier::SweepPlan plan = frontier::one_pass_plans(graph, INFINITY).front();
    const frontier::PassTree tree(graph, plan);
    const frontier::SweepCost cost = frontier::whole_cost(tree, tree.root());
    forecast_ += {.seconds = cost.seconds(), .bytes = cost.bytes};
    std::vector<TracedEdge> edges = edges_along(graph, plan.order);
    terms_.push_back({std::move(graph), std::move(edges)});
  }
}

FrontierTracer::~FrontierTracer() = default;

// A vertex of a quotient stands for several squares, so a little choice among their moves is left.
std::optional<std::set<Edge>> FrontierTracer::spare_moves(std::uint64_t most_states, const Control& control) const {
  for (const auto& [graph, edges] : terms_) {
    const std::set<Edge> cycle = trace_cycle(graph, edges, most_states, control);
    if (cycle.empty()) continue;
    std::set<Edge> spare;
    for (Square square = 0; square < problem_.board.cells(); ++square) {
      if (problem_.board.is_hole(square)) continue;
      for (const Square other : problem_.neighbours(square)) {
        const std::optional<Vertex> a = graph.vertex_of(square), b = graph.vertex_of(other);
        if (a && b && a != b && !cycle.contains(edge_between(*a, *b))) spare.insert(edge_between(square, other));
      }
    }
    for (const auto& [a, b] : forced_edges(problem_)) spare.erase(edge_between(a, b));
    return spare;
  }
  return std::nullopt;
}

}  // namespace ktour
