#include "construct/two_factor.hpp"

namespace ktour::construct {

std::uint64_t most_arcs(const Board& board) {
  if (board.is_graph()) return 2 * board.edges().size();
  std::uint64_t degree = 0;
  for (const Move leap : board.piece().leaps()) degree += leap.drow == 0 || leap.drow == leap.dcol ? 4 : 8;
  return std::min<std::uint64_t>(degree, board.squares()) * board.squares();
}

std::uint64_t TwoFactor::bytes_for(const Board& board) {
  constexpr std::uint64_t kBytesEachCell = 64;
  return kBytesEachCell * board.cells() + sizeof(Square) * most_arcs(board);
}

TwoFactor::TwoFactor(const Problem& problem, WorkMeter& meter)
    : problem_(&problem), cells_(problem.board.cells()), first_target_{0} {
  meter.require(bytes_for(problem.board));
  first_target_.reserve(cells_ + 1);
  targets_.reserve(most_arcs(problem.board));
  for (Square cell = 0; cell < cells_; ++cell) {
    meter.spend(10);
    if (!problem.board.is_hole(cell)) {
      const Neighbours allowed = problem.neighbours(cell);
      targets_.insert(targets_.end(), allowed.begin(), allowed.end());
      max_degree_ = std::max(max_degree_, allowed.size());
    }
    first_target_.push_back(targets_.size());
  }
  links_.assign(cells_ + (problem.closed ? 0 : 2), {kNone, kNone});
  forced_.resize(links_.size());
  std::vector<Edge> forced = forced_edges(problem);
  if (!problem.closed) {
    forced.emplace_back(cells_, cells_ + 1);
    if (const auto start = problem.start()) forced.emplace_back(cells_, *start);
    if (const auto end = problem.end()) forced.emplace_back(cells_ + 1, *end);
    // Where nothing decides the first colour, a tour or its reverse starts on either.
    const int first = first_colour(problem).value_or(0);
    if (problem.board.has_colours()) tip_colours_ = {first, first ^ ((problem.length() - 1) & 1)};
  }
  for (const auto& [a, b] : forced) {
    toggle(a, b);
    ++forced_[a];
    ++forced_[b];
  }
}

bool TwoFactor::suits(Square tip, Square square) const {
  const std::optional<int>& colour = tip_colours_[tip - cells_];
  return forced_[tip] < 2 && !is_tip(square) && !is_hole(square) &&
         (!colour || problem_->board.colour(square) == *colour);
}

bool TwoFactor::may_link(Square a, Square b) const {
  if (is_tip(a) || is_tip(b)) return suits(std::max(a, b), std::min(a, b));
  return std::ranges::binary_search(neighbours(a), b);
}

void TwoFactor::toggle(Square a, Square b) {
  const bool removes = are_linked(a, b);
  for (const auto& [node, other] : {Edge{a, b}, Edge{b, a}}) {
    auto& [first, second] = links_[node];
    if (removes) {
      if (first == other) first = second;
      second = kNone;
    } else {
      assert(second == kNone);
      (first == kNone ? first : second) = other;
    }
  }
}

void TwoFactor::link(Square a, Square b) {
  assert(!are_linked(a, b) && may_link(a, b));
  toggle(a, b);
  log_.emplace_back(a, b);
}

void TwoFactor::unlink(Square a, Square b) {
  assert(can_unlink(a, b));
  toggle(a, b);
  log_.emplace_back(a, b);
}

bool TwoFactor::exchange(Square a, Square b, Square c, Square d) {
  if (!can_unlink(a, b) || !can_unlink(c, d) || !may_link(b, d) || !may_link(a, c)) return false;
  if (are_linked(a, c) || are_linked(b, d)) return false;
  unlink(a, b);
  unlink(c, d);
  link(a, c);
  link(b, d);
  return true;
}

void TwoFactor::undo_to(std::size_t changes) {
  for (; log_.size() > changes; log_.pop_back()) toggle(log_.back().first, log_.back().second);
}

std::vector<int> TwoFactor::label_cycles(std::vector<int>& labels) const {
  std::vector<int> sizes;
  labels.assign(nodes(), -1);
  for (Square first = 0; first < nodes(); ++first) {
    if (labels[first] >= 0 || is_hole(first)) continue;
    sizes.push_back(0);
    for (Square before = links_[first][0], here = first; labels[here] < 0; ++sizes.back()) {
      labels[here] = static_cast<int>(sizes.size()) - 1;
      before = std::exchange(here, after(before, here));
    }
  }
  return sizes;
}

Tour TwoFactor::tour() const {
  Square before = problem_->closed ? problem_->board.least_square() : cells_, here = links_[before][1];
  Tour squares(problem_->length());
  for (Square& square : squares) {
    square = here;
    before = std::exchange(here, after(before, here));
  }
  return squares;
}

}  // namespace ktour::construct
