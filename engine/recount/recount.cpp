// An open tour becomes a cycle through one more point, which is linked to every square. The links are then decided one
// by one. The choices so far form paths, and a table says in how many ways each arrangement of their ends comes about.
#include "recount/recount.hpp"

#include <algorithm>
#include <unordered_map>

#include "board/features.hpp"

namespace ktour {
namespace {

constexpr Abilities kRecount{"a recount", abilities::kBasics | abilities::kAnyMoves | Features{Feature::undirected}};

struct RecountLink {
  int a = 0, b = 0;
  bool is_forced = false;
};

// Along the longer side of a board, each line from its ends inwards; and outwards from the first vertex of a graph.
std::vector<Square> squares_in_order(const Board& board) {
  std::vector<Square> squares;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    if (!board.is_hole(cell)) squares.push_back(cell);
  }
  const std::vector<int> distances = board.distances_from(squares.front());
  std::ranges::stable_sort(squares, {}, [&](Square square) {
    const int row = board.row(square), col = board.col(square);
    if (board.is_graph()) return std::pair(distances[square], 0);
    return board.cols() > board.rows() ? std::pair(col, std::min(row, board.rows() - 1 - row))
                                       : std::pair(row, std::min(col, board.cols() - 1 - col));
  });
  return squares;
}

// The extra point is board.cells(). Nothing if a move that must be made is none.
std::optional<std::vector<RecountLink>> links_of(const Problem& problem) {
  const Board& board = problem.board;
  const int extra = board.cells(), last_step = problem.length() - 1;
  std::set<Edge> forced = problem.required;
  for (const auto& [step, square] : problem.pins) {
    const auto next = problem.pins.find(problem.closed && step == last_step ? 0 : step + 1);
    if (next != problem.pins.end()) forced.insert(edge_between(square, next->second));
    if (!problem.closed && (step == 0 || step == last_step)) forced.insert({square, extra});
  }
  std::vector<RecountLink> links;
  std::vector<bool> is_done(board.cells());
  for (const Square square : squares_in_order(board)) {
    is_done[square] = true;
    if (!problem.closed) links.push_back({square, extra, forced.erase({square, extra}) > 0});
    for (const Square other : board.neighbours(square)) {
      const Edge move = edge_between(square, other);
      if (!is_done[other] && !problem.forbidden.contains(move))
        links.push_back({square, other, forced.erase(move) > 0});
    }
  }
  return forced.empty() ? std::optional(links) : std::nullopt;
}

// A point has a seat from its first link to its last. An arrangement has a character for each seat: kBare for a point
// without a link, kFull for one with two or for an empty seat, and else the seat at the other end of its path.
using Arrangement = std::string;
using Ways = std::unordered_map<Arrangement, mpz_class>;
constexpr char kBare = 126, kFull = 127;

int links_at(char seated) { return seated == kBare ? 0 : seated == kFull ? 2 : 1; }

class CycleRecount {
 public:
  CycleRecount(std::vector<RecountLink> links, int points, int numbers)
      : links_(std::move(links)), unseated_(points), seat_of_(numbers, -1), left_(numbers), forced_left_(numbers) {
    for (const RecountLink& link : links_) tally(link, 1);
    const auto is_spare = [&](const RecountLink& link) {
      return !link.is_forced && std::max(forced_left_[link.a], forced_left_[link.b]) >= 2;
    };
    for (const RecountLink& link : links_) tally(link, is_spare(link) ? -1 : 0);
    std::erase_if(links_, is_spare);
  }

  std::optional<mpz_class> count(RecountLimits limits, const Control& control) {
    Ways ways{{"", 1}};
    for (const RecountLink& link : links_) {
      control.throw_if_stopped();
      if (ways.size() > std::min(limits.steps, limits.states) || is_taken_.size() + 2 >= kBare) return std::nullopt;
      limits.steps -= ways.size();
      ways = decide(link, ways);
    }
    return cycles_;
  }

 private:
  void tally(const RecountLink& link, int change) {
    for (const int point : {link.a, link.b}) {
      left_[point] += change;
      if (link.is_forced) forced_left_[point] += change;
    }
  }

  // Returns whether the point had none before.
  bool give_seat(int point) {
    if (seat_of_[point] >= 0) return false;
    seat_of_[point] = static_cast<int>(std::ranges::find(is_taken_, false) - is_taken_.begin());
    is_taken_.resize(std::max<std::size_t>(is_taken_.size(), seat_of_[point] + 1));
    is_taken_[seat_of_[point]] = true;
    --unseated_;
    return true;
  }

  // Whether the links that are left can bring the point to exactly two.
  bool can_finish(int point, const Arrangement& ends) const {
    const int links = links_at(ends[seat_of_[point]]);
    return links + forced_left_[point] <= 2 && links + left_[point] >= 2;
  }

  Ways decide(const RecountLink& link, const Ways& before) {
    const bool a_is_new = give_seat(link.a), b_is_new = give_seat(link.b);
    const auto a = static_cast<char>(seat_of_[link.a]), b = static_cast<char>(seat_of_[link.b]);
    tally(link, -1);
    Ways after(2 * before.size());
    Arrangement ends;
    for (const auto& [earlier, ways] : before) {
      const auto keep = [&, &count = ways] {
        if (can_finish(link.a, ends) && can_finish(link.b, ends)) after[ends] += count;
      };
      ends = earlier;
      ends.resize(is_taken_.size(), kFull);
      if (a_is_new) ends[a] = kBare;
      if (b_is_new) ends[b] = kBare;
      if (!link.is_forced) keep();
      if (ends[a] == kFull || ends[b] == kFull) continue;
      const char far_a = ends[a] == kBare ? a : ends[a], far_b = ends[b] == kBare ? b : ends[b];
      ends[a] = ends[b] = kFull;
      if (far_a != b) {
        ends[far_a] = far_b;
        ends[far_b] = far_a;
        keep();
      } else if (unseated_ == 0 && forced_left_[link.a] + forced_left_[link.b] == 0 &&
                 ends.find_first_not_of(kFull) == Arrangement::npos) {
        cycles_ += ways;
      }
    }
    for (const int point : {link.a, link.b}) {
      if (left_[point] == 0) is_taken_[seat_of_[point]] = false;
    }
    return after;
  }

  std::vector<RecountLink> links_;
  int unseated_;
  std::vector<int> seat_of_, left_, forced_left_;  // by point; the last two count its links that are yet to be decided
  std::vector<bool> is_taken_;                     // by seat
  mpz_class cycles_;
};

}  // namespace

std::optional<mpz_class> recount(const Problem& problem, RecountLimits limits, const Control& control) {
  if (!honours(kRecount, problem)) return std::nullopt;
  if (problem.length() == 1) return problem.closed ? 0 : 1;
  std::set<Square> pinned;
  for (const auto& [step, square] : problem.pins) pinned.insert(square);
  std::optional<std::vector<RecountLink>> links = links_of(problem);
  if (!links || pinned.size() < problem.pins.size()) return 0;
  const int points = problem.length() + (problem.closed ? 0 : 1);
  std::optional<mpz_class> tours =
      CycleRecount(std::move(*links), points, problem.board.cells() + 1).count(limits, control);
  // A pin on a path, or two on a cycle, leave one direction. Cycles without a pin are counted without any.
  const bool has_two_directions = problem.closed ? pinned.size() == 1 : pinned.empty() && !problem.undirected;
  if (tours && has_two_directions) *tours *= 2;
  return tours;
}

}  // namespace ktour
