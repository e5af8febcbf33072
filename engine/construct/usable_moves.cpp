// Two 2-factors differ by cycles whose moves lie in one and the other in turn. Direct each link from colour 1 to colour
// 0, and each other move the opposite way: those cycles are then the directed ones. So a move that is no link lies in
// some 2-factor just if its squares are in one strong component (Dulmage and Mendelsohn, Canad. J. Math. 10, 1958).
// The components are found by Kosaraju's two searches. This is an argument by counting, which a SAT solver cannot make.
#include "construct/usable_moves.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ktour::construct {
namespace {

// Calls visit(other) for each arc out of the node; or into it, if `backwards`.
template <class Visit>
void for_each_arc(const TwoFactor& factor, Square node, bool backwards, const Visit& visit) {
  const int cells = factor.problem().board.cells();
  const auto visit_unless_linked = [&](Square other) {
    if (!factor.are_linked(node, other)) visit(other);
  };
  if ((factor.colour(node) == 1) != backwards) {
    for (const Square other : factor.links(node)) {
      if (factor.can_unlink(node, other)) visit(other);
    }
  } else if (factor.is_tip(node)) {
    for (Square square = 0; square < cells; ++square) {
      if (factor.suits(node, square)) visit_unless_linked(square);
    }
  } else {
    std::ranges::for_each(factor.neighbours(node), visit_unless_linked);
    for (Square tip = cells; tip < factor.nodes(); ++tip) {
      if (factor.suits(tip, node)) visit_unless_linked(tip);
    }
  }
}

// As a depth-first search is done with them.
std::vector<Square> nodes_in_postorder(const TwoFactor& factor, WorkMeter& meter) {
  std::vector<Square> order, stack;  // ~node stands below all that the node leads to
  std::vector<bool> is_entered(factor.nodes());
  for (Square root = 0; root < factor.nodes(); ++root) {
    if (!factor.is_hole(root)) stack.push_back(root);
    while (!stack.empty()) {
      meter.spend(1);
      const Square node = stack.back();
      stack.pop_back();
      if (node < 0) order.push_back(~node);
      if (node < 0 || is_entered[node]) continue;
      is_entered[node] = true;
      stack.push_back(~node);
      for_each_arc(factor, node, false, [&](Square other) {
        if (!is_entered[other]) stack.push_back(other);
      });
    }
  }
  return order;
}

// The nodes that `root` leads to and that had no mark get the root as theirs. Returns them.
template <class ForEachNext>
std::vector<Square> mark_from(Square root, std::vector<Square>& marks, const ForEachNext& for_each_next) {
  std::vector<Square> reached;
  const auto reach = [&](Square node) {
    if (marks[node] != TwoFactor::kNone) return;
    marks[node] = root;
    reached.push_back(node);
  };
  reach(root);
  for (std::size_t next = 0; next < reached.size();) for_each_next(reached[next++], reach);
  return reached;
}

}  // namespace

std::optional<std::string> find_closed_off_squares(const TwoFactor& factor, WorkMeter& meter) {
  const Board& board = factor.problem().board;
  const std::vector<Square> order = nodes_in_postorder(factor, meter);
  std::vector<Square> component(factor.nodes(), TwoFactor::kNone), part = component;
  for (auto root = order.rbegin(); root != order.rend(); ++root) {
    mark_from(*root, component, [&](Square node, const auto& reach) { for_each_arc(factor, node, true, reach); });
  }
  const std::vector<Square> reached = mark_from(board.least_square(), part, [&](Square node, const auto& reach) {
    meter.spend(8);
    std::ranges::for_each(factor.links(node), reach);
    for_each_arc(factor, node, factor.colour(node) == 1, [&](Square other) {
      if (component[other] == component[node]) reach(other);
    });
  });
  if (reached.size() == order.size()) return std::nullopt;
  const auto squares = std::ranges::count_if(reached, [&](Square node) { return !factor.is_tip(node); });
  return fmt::format("however every square is given its moves, {} is joined to at most {} of the {}",
                     shown_name(board, board.least_square()), with_commas(squares - 1),
                     counted(board.squares() - 1, "other square"));
}

}  // namespace ktour::construct
