#include "join/remainder.hpp"

#include <algorithm>

namespace ktour::join {
namespace {

constexpr Label kInStem = kMostLabels;

LabelSet ends_of(Label first, Label last) { return first == kNoEnd ? 0 : only(first) | only(last); }

// The choosers are given from the middle outwards, and are searched from the outside in.
RemainderHalf half_of(std::span<const Label> choosers, std::span<const LabelSet> neighbours,
                      std::span<const LabelSet> required) {
  RemainderHalf half;
  for (const Label label : choosers) half.put_first({label, neighbours[label], {}, required[label]});
  return half;
}

}  // namespace

// The more moves a remainder has, the more solutions a half has in one cut. With 64 squares from the middle of a large
// board it would have millions, so fewer are left there. A narrow board has few moves, and needs a large remainder for
// its cuts to pay. Another piece or a graph is taken whole only if it is no harder to cut than the chessboard.
int most_in_remainder(const Problem& problem, const Graph& graph, std::span<const Route> routes) {
  constexpr int kNarrow = 5, kAwayFromTheEdge = 48, kChessboardMoves = 168, kChessboardShared = 16;
  const Board& board = problem.board;
  const bool is_small = board.squares() <= kMostLabels;
  if (board.is_plain())
    return is_small || std::min(board.rows(), board.cols()) <= kNarrow ? kMostLabels : kAwayFromTheEdge;
  if (graph.max_degree() > 8) return 16;
  int arcs = 0;
  for (const Vertex vertex : graph.vertices()) arcs += graph.degree(vertex);
  if (is_small && arcs <= 2 * kChessboardMoves &&
      Remainder(graph, routes, StemWalk(problem, graph, kMostLabels)).shared_squares() <= kChessboardShared) {
    return kMostLabels;
  }
  return board.piece() == Piece({{0, 1}}) ? kAwayFromTheEdge : board.is_graph() ? 24 : 32;
}

Remainder::Remainder(const Graph& graph, std::span<const Route> routes, const StemWalk& walk,
                     const std::optional<std::vector<Edge>>& end_pairs)
    : stem_(walk.path()) {
  std::vector<Label> label_of(graph.id_limit(), kInStem);
  for (const Vertex vertex : graph.vertices()) {
    if (walk.has_visited(vertex)) continue;
    if (graph.id_limit() <= kMostLabels) squares_.resize(vertex, TourBatch::kUnused);
    const Label label = label_of[vertex] = static_cast<Label>(squares_.size());
    squares_.push_back(vertex);
    all_ |= only(label);
    for (const Vertex earlier : graph.neighbours(vertex)) {
      if (earlier > vertex || walk.has_visited(earlier) || !walk.may_join(vertex, earlier)) continue;
      neighbours_[label] |= only(label_of[earlier]);
      neighbours_[label_of[earlier]] |= only(label);
      if (!walk.must_join(vertex, earlier)) continue;
      required_[label] |= only(label_of[earlier]);
      required_[label_of[earlier]] |= only(label);
    }
  }
  if (!end_pairs) end_pairs_.emplace_back(kNoEnd, kNoEnd);
  for (const auto& [first, last] : end_pairs.value_or(std::vector<Edge>()))
    end_pairs_.emplace_back(label_of[first], label_of[last]);
  if (end_pairs_.empty()) return;
  split(graph, routes, label_of);
  count_cuts();
}

// Halves the choosers of each colour along each route, and takes the first split that shares the fewest squares.
void Remainder::split(const Graph& graph, std::span<const Route> routes, std::span<const Label> label_of) {
  std::optional<LabelSet> fewest;
  for (const int colour : {0, 1}) {
    for (const Route& route : routes) {
      std::vector<Label> choosers;
      for (const Vertex vertex : choosers_on(graph, route, colour)) {
        if (const Label label = label_of[vertex]; label != kInStem && neighbours_[label] != 0)
          choosers.push_back(label);
      }
      const std::size_t middle = (choosers.size() + 1) / 2;
      std::ranges::reverse(std::span(choosers).first(middle));
      std::array halves{half_of(std::span(choosers).first(middle), neighbours_, required_),
                        half_of(std::span(choosers).subspan(middle), neighbours_, required_)};
      const LabelSet shared = halves[0].reach.once & halves[1].reach.once;
      if (fewest && std::popcount(*fewest) <= std::popcount(shared)) continue;
      fewest = shared;
      halves_ = std::move(halves);
    }
  }
  for (LabelSet rest = *fewest; rest != 0; rest = without_least(rest)) shared_.push_back(least(rest));
}

// The moves that the second half must give to shared squares: all that its choosers make, less those that go to
// squares which it alone reaches.
int Remainder::moves_to_share(LabelSet ends) const {
  const auto moves_of = [&](LabelSet set) { return 2 * std::popcount(set) - std::popcount(set & ends); };
  return moves_of(halves_[1].members) - moves_of(second_half_alone() & ~halves_[1].members);
}

std::uint64_t Remainder::ways(std::size_t from, int moves) const { return moves < 0 ? 0 : ways_[from][moves]; }

// There are at most 64 * 32 end pairs and 3^32 ways, so the numbers fit.
void Remainder::count_cuts() {
  ways_.resize(shared_.size() + 1);
  ways_.back()[0] = 1;
  for (std::size_t i = shared_.size(); i-- > 0;) {
    for (int moves = 0; moves < std::ssize(ways_[i]); ++moves) {
      for (int own = 0; own <= most_from_second_half(shared_[i]); ++own) ways_[i][moves] += ways(i + 1, moves - own);
    }
  }
  for (const auto& [first, last] : end_pairs_) {
    cuts_before_.push_back(cuts() + ways(0, moves_to_share(ends_of(first, last))));
  }
}

std::optional<JoinCut> Remainder::cut(std::uint64_t number) const {
  assert(number < cuts());
  const auto pair = std::ranges::upper_bound(cuts_before_, number) - cuts_before_.begin() - 1;
  const auto [first, last] = end_pairs_[pair];
  const LabelSet ends = ends_of(first, last);
  if (std::has_single_bit(ends)) return JoinCut{first, last, {}};
  number -= cuts_before_[pair];

  HalfDegrees second{second_half_alone(), second_half_alone() & ~ends};
  int moves = moves_to_share(ends);
  for (std::size_t i = 0; i < shared_.size(); ++i) {
    const std::uint64_t with_none = ways(i + 1, moves), with_one = ways(i + 1, moves - 1);
    const std::uint64_t once = number >= with_none ? 1 : 0, twice = number >= with_none + with_one ? 1 : 0;
    number -= once * with_none + twice * with_one;
    moves -= static_cast<int>(once + twice);
    second.once |= once << shared_[i];
    second.twice |= twice << shared_[i];
  }
  if ((second.twice & ends) != 0) return std::nullopt;
  const HalfDegrees rest{all_ & ~second.twice & ~(second.once & ends), all_ & ~second.once & ~ends};
  return JoinCut{first, last, {rest, second}};
}

std::uint64_t Remainder::number_of(const JoinCut& cut) const {
  const auto pair = std::ranges::lower_bound(end_pairs_, std::pair(cut.first, cut.last)) - end_pairs_.begin();
  std::uint64_t number = cuts_before_[pair];
  int moves = moves_to_share(only(cut.first) | only(cut.last));
  for (std::size_t i = 0; i < shared_.size(); ++i) {
    if (has(cut.degrees[1].once, shared_[i])) number += ways(i + 1, moves--);
    if (has(cut.degrees[1].twice, shared_[i])) number += ways(i + 1, moves--);
  }
  return number;
}

}  // namespace ktour::join
