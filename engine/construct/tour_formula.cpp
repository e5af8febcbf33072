#include "construct/tour_formula.hpp"

#include <numeric>

#include "board/symmetric_tours.hpp"
#include "construct/cycle_patching.hpp"
#include "construct/edge_set.hpp"

namespace ktour::construct {
namespace {

// The moves in each direction, with those to the tips.
std::uint64_t arcs_of(const Board& board) { return most_arcs(board) + std::uint64_t{2} * board.squares(); }

}  // namespace

std::uint64_t TourFormula::clauses_for(const Board& board, const SquaresByStep& steps) {
  std::uint64_t visits = 0;
  for (const std::vector<Square>& squares : steps) visits += squares.size();
  return (steps.empty() ? 8 : 16) * arcs_of(board) + visits * (4 + 2 * arcs_of(board) / board.squares());
}

TourFormula::TourFormula(const Problem& problem, const SquaresByStep& steps, WorkMeter& meter)
    : problem_(problem), meter_(meter), formula_(meter), forced_(problem, meter) {
  formula_.expect(clauses_for(problem.board, steps));
  add_moves();
  if (needs_symmetry(problem)) add_symmetry();
  if (!steps.empty()) add_steps(steps);
}

// There must be such a move.
TourFormula::MoveLiterals& TourFormula::move(Square from, Square to) {
  return *std::ranges::lower_bound(moves_[from], to, {}, &MoveLiterals::to);
}

Literal TourFormula::visit(int step, Square square) const {
  const auto found = std::ranges::lower_bound(visits_[step], std::pair(square, 0));
  return found != visits_[step].end() && found->first == square ? found->second : kFalse;
}

void TourFormula::add_moves() {
  const Square cells = problem_.board.cells();
  moves_.resize(forced_.nodes());
  for (Square a = 0; a < forced_.nodes(); ++a) {
    const auto add_move_to = [&](Square b) {
      const bool is_forced = forced_.are_linked(a, b);
      if (b <= a || (!is_forced && !forced_.may_link(a, b))) return;
      const Literal made = is_forced ? kTrue : formula_.new_variable();
      moves_[a].push_back({b, made});
      moves_[b].push_back({a, made});
    };
    if (a < cells) std::ranges::for_each(forced_.neighbours(a), add_move_to);
    for (Square tip = cells; tip < forced_.nodes(); ++tip) add_move_to(tip);
    std::vector<Literal> made;
    for (const MoveLiterals& each : moves_[a]) made.push_back(each.made);
    if (!forced_.is_hole(a)) formula_.add_exactly(2, made);
  }
}

// A move is made just if its image is. A mirrored tour turns back twice, if the tips' link counts as a turn, and a
// shifted one never: see board/symmetric_tours.hpp.
void TourFormula::add_symmetry() {
  const Board& board = problem_.board;
  const auto image = [&](Square node) { return forced_.image(node); };
  std::vector<Literal> turns;
  for (Square node = 0; node < forced_.nodes(); ++node) {
    if (image(node) == node && !forced_.is_hole(node)) turns.push_back(kTrue);
    for (const MoveLiterals& each : moves_[node]) {
      const bool has_image = std::ranges::binary_search(moves_[image(node)], image(each.to), {}, &MoveLiterals::to);
      formula_.add({-each.made, has_image ? move(image(node), image(each.to)).made : kFalse});
      if (node < each.to && each.to == image(node) && image(each.to) == node) turns.push_back(each.made);
    }
  }
  formula_.add_at_most(SymmetricKinds(board, problem_.closed, *problem_.symmetry).may_mirror ? 2 : 0, turns);
}

void TourFormula::add_directions() {
  for (Square node = 0; node < forced_.nodes(); ++node) {
    std::vector<Literal> outs, ins;
    for (MoveLiterals& each : moves_[node]) {
      if (node < each.to) {
        move(each.to, node).in = each.out = formula_.new_variable();
        move(each.to, node).out = each.in = formula_.new_variable();
        formula_.add({-each.out, -each.in});
        formula_.add({-each.made, each.out, each.in});
        for (const Literal directed : {each.out, each.in}) formula_.add({-directed, each.made});
      }
      outs.push_back(each.out);
      ins.push_back(each.in);
    }
    if (forced_.is_hole(node)) continue;
    formula_.add_exactly(1, outs);
    formula_.add_exactly(1, ins);
  }
  for (const auto& [from, to] : pinned_edges(problem_)) formula_.add({move(from, to).out});
  root_ = !problem_.closed    ? problem_.board.cells()
          : problem_.pinned() ? problem_.pins.begin()->second
                              : problem_.board.least_square();
  if (!problem_.closed) formula_.add({move(root_ + 1, root_).out});
}

void TourFormula::add_steps(const SquaresByStep& steps) {
  add_directions();
  const int length = problem_.length();
  std::vector<std::vector<Literal>> by_square(problem_.board.cells());
  visits_.resize(length);
  for (int step = 0; step < length; ++step) {
    std::vector<Literal> by_step;
    for (const Square square : steps[step]) {
      by_step.push_back(formula_.new_variable());
      by_square[square].push_back(by_step.back());
      visits_[step].emplace_back(square, by_step.back());
    }
    std::ranges::sort(visits_[step]);
    formula_.add_exactly(1, by_step);
  }
  for (Square square = 0; square < problem_.board.cells(); ++square) {
    if (!forced_.is_hole(square)) formula_.add_exactly(1, by_square[square]);
  }
  // The move out of a square leads to the next step, and the move in comes from the one before.
  for (int step = 0; step < length; ++step) {
    for (const auto& [square, here] : visits_[step]) {
      for (const int way : {1, -1}) {
        const int beside = (step + way + length) % length;
        const bool is_end = !problem_.closed && beside != step + way;
        std::vector<Literal> has_neighbour{-here};
        for (const MoveLiterals& each : moves_[square]) {
          const Literal there = !is_end ? visit(beside, each.to) : forced_.is_tip(each.to) ? kTrue : kFalse;
          formula_.add({-here, -(way > 0 ? each.out : each.in), there});
          has_neighbour.push_back(there);
        }
        formula_.add(has_neighbour);
      }
    }
  }
}

// A node's remainder is that of its distance from the root.
void TourFormula::add_counter() {
  while (std::gcd(++modulus_, period_) > 1) continue;
  period_ *= modulus_;
  formula_.expect((2 * modulus_ + 4) * arcs_of(problem_.board));
  if (root_ == TwoFactor::kNone) add_directions();
  std::vector<std::vector<Literal>> remainders(forced_.nodes(), std::vector<Literal>(modulus_));
  for (std::vector<Literal>& literals : remainders) {
    for (Literal& literal : literals) literal = formula_.new_variable();
    formula_.add_exactly(1, literals);
  }
  const int root_step = !problem_.closed ? -1 : problem_.pinned() ? problem_.pins.begin()->first : 0;
  const int farthest = problem_.length() + (problem_.closed ? -1 : 1);
  formula_.add({remainders[root_][0]});
  for (const auto& [step, square] : problem_.pins) formula_.add({remainders[square][(step - root_step) % modulus_]});
  for (Square node = 0; node < forced_.nodes(); ++node) {
    for (const MoveLiterals& each : moves_[node]) {
      if (each.to == root_) formula_.add({-each.out, remainders[node][farthest % modulus_]});
      for (int value = 0; each.to != root_ && value < modulus_; ++value) {
        const Literal here = remainders[node][value], there = remainders[each.to][(value + 1) % modulus_];
        formula_.add({-each.out, -here, there});
        formula_.add({-each.out, here, -there});
      }
    }
  }
}

TwoFactor TourFormula::cycles_found() const {
  TwoFactor cycles = forced_;
  for (Square node = 0; node < forced_.nodes(); ++node) {
    for (const MoveLiterals& each : moves_[node]) {
      if (!cycles.are_linked(node, each.to) && formula_.holds(each.made)) cycles.link(node, each.to);
    }
  }
  return cycles;
}

void TourFormula::add_cuts(const TwoFactor& cycles) {
  std::vector<int> cycle_of;
  std::vector<std::vector<Literal>> exits(cycles.label_cycles(cycle_of).size());
  for (Square node = 0; node < forced_.nodes(); ++node) {
    for (const MoveLiterals& each : moves_[node]) {
      if (cycle_of[each.to] != cycle_of[node]) exits[cycle_of[node]].push_back(each.made);
    }
  }
  if (exits.size() == 1) return;
  for (const std::vector<Literal>& clause : exits) formula_.add(clause);
}

// The cycles of a puzzle are left as they are, since merging would shift its clues.
bool TourFormula::merge(TwoFactor& cycles) {
  if (std::vector<int> labels; !pins_are_edges(problem_)) return cycles.label_cycles(labels).size() == 1;
  if (Random unused(0); !needs_symmetry(problem_)) return CyclePatcher(cycles, unused, meter_).patch(0);
  add_cuts(cycles);  // those of the merged cycles might not rule this solution out
  return merge_with_images(cycles, meter_) == 1;
}

std::optional<Solution> TourFormula::next_tour(search::Effort effort) {
  constexpr std::int64_t kSolutionsToFirstCounter = 20'000;  // counters slow down most of what cuts can do alone
  for (const search::Effort until = meter_.spent() + effort; meter_.spent() < until;) {
    const Formula::Satisfiable answer = formula_.solve(until - meter_.spent());
    if (answer == Formula::Satisfiable::no) return Solution::exhausted();
    if (answer == Formula::Satisfiable::unknown) break;
    TwoFactor cycles = cycles_found();
    Tour tour = tour_by_steps();
    if (!merge(cycles)) {
      add_cuts(cycles);
      if (++solutions_ == kSolutionsToFirstCounter * period_) add_counter();
      continue;
    }
    if (tour.empty()) tour = cycles.tour();
    if (turn_to_fit_pins(problem_, tour)) {
      exclude(tour);
      return Solution{std::move(tour)};
    }
    add_counter();
  }
  return std::nullopt;
}

Tour TourFormula::tour_by_steps() const {
  Tour tour;
  for (const auto& visits : visits_) {
    tour.push_back(std::ranges::find_if(visits, [&](const auto& each) { return formula_.holds(each.second); })->first);
  }
  return tour;
}

void TourFormula::exclude(const Tour& tour) {
  std::vector<Literal> differs;
  for (std::size_t step = 1; step < tour.size(); ++step) {
    const MoveLiterals& made = move(tour[step - 1], tour[step]);
    differs.push_back(has_steps() ? -made.out : -made.made);
  }
  formula_.add(differs);
}

void TourFormula::exclude(Placing placing) {
  if (has_steps()) formula_.add({-visit(placing.step, placing.square)});
}

}  // namespace ktour::construct
