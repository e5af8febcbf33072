#include "sample/sweep.hpp"

#include <algorithm>
#include <utility>

namespace ktour::sampling {
namespace {

// What the pins leave of a square's moves. Either list may hold kOutside.
struct Moves {
  std::vector<Node> possible, forced;

  bool may(Node to) const { return std::ranges::count(possible, to) > 0; }
  bool must(Node to) const { return std::ranges::count(forced, to) > 0; }
};

// A path has one move fewer than squares, and each move touches each colour once; the ends make up the difference.
int ends_on(const Problem& problem, const std::vector<Square>& squares, int colour) {
  const auto has_colour = [&](Square square) { return problem.board.colour(square) == colour; };
  return problem.closed ? 0 : 2 * static_cast<int>(std::ranges::count_if(squares, has_colour)) - (problem.length() - 1);
}

std::vector<Moves> moves_of(const Problem& problem, const std::vector<Square>& squares) {
  const Board& board = problem.board;
  const int length = problem.length();
  const auto node_of = [&](Square s) {
    return static_cast<Node>(std::ranges::lower_bound(squares, s) - squares.begin());
  };
  std::vector<Moves> moves(length);
  std::vector<bool> pinned(length);
  std::array free_ends{ends_on(problem, squares, 0), ends_on(problem, squares, 1)};
  for (const auto& [step, square] : problem.pins) {
    pinned[node_of(square)] = true;
    for (const int beside : {step - 1, step + 1}) {
      if (!problem.closed && (beside < 0 || beside == length)) {
        moves[node_of(square)].forced.push_back(kOutside);
        --free_ends[board.colour(square)];
      } else if (const auto neighbour = problem.pin_at((beside + length) % length)) {
        moves[node_of(square)].forced.push_back(node_of(*neighbour));
      }
    }
  }
  const auto has_room = [&](Node from, Node to) { return moves[from].forced.size() < 2 || moves[from].must(to); };
  for (Node from = 0; from < length; ++from) {
    for (const Square neighbour : board.neighbours(squares[from])) {
      const Node to = node_of(neighbour);
      if (has_room(from, to) && has_room(to, from)) moves[from].possible.push_back(to);
    }
    if (moves[from].must(kOutside) || (!pinned[from] && free_ends[board.colour(squares[from])] > 0)) {
      moves[from].possible.push_back(kOutside);
    }
  }
  return moves;
}

// The pairs from `items` that hold all of `forced`.
std::vector<std::array<Node, 2>> pairs_of(const std::vector<Node>& items, const std::vector<Node>& forced) {
  std::vector<std::array<Node, 2>> pairs;
  for (std::size_t second = 1; second < items.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const std::array pair{items[first], items[second]};
      const auto is_held = [&](Node s) { return s == pair[0] || s == pair[1]; };
      if (std::ranges::all_of(forced, is_held) && std::ranges::count(pairs, pair) == 0) pairs.push_back(pair);
    }
  }
  return pairs;
}

// For each turn, the receivers that decide in it whether they are ends. A receiver does so when half of its
// neighbours have chosen: its degree is then least certain anyway, so the decision adds fewest patterns.
std::vector<std::vector<Node>> deciders_of(const Sweep& sweep, const std::vector<Moves>& moves) {
  std::vector<std::vector<int>> turns_of(sweep.nodes());
  for (int turn = 0; turn < std::ssize(sweep.turns); ++turn) {
    for (const Node to : moves[sweep.turns[turn].chooser].possible) {
      if (to != kOutside) turns_of[to].push_back(turn);
    }
  }
  std::vector<std::vector<Node>> deciders(sweep.turns.size());
  for (const Node receiver : sweep.receivers) {
    const std::vector<int>& turns = turns_of[receiver];
    if (moves[receiver].may(kOutside) && !turns.empty()) deciders[turns[turns.size() / 2]].push_back(receiver);
  }
  return deciders;
}

void add_choices(Sweep& sweep, const std::vector<Moves>& moves) {
  std::vector<std::vector<Node>> deciders = deciders_of(sweep, moves);
  for (std::size_t turn = 0; turn < sweep.turns.size(); ++turn) {
    std::vector<Node> pinned_ends = deciders[turn];
    std::erase_if(pinned_ends, [&](Node s) { return !moves[s].must(kOutside); });
    deciders[turn].insert(deciders[turn].end(), 2, kOutside);
    const Moves& own = moves[sweep.turns[turn].chooser];
    const auto neighbour_pairs = pairs_of(own.possible, own.forced);
    for (const auto& ends : pairs_of(deciders[turn], pinned_ends)) {
      if (2 - std::ranges::count(ends, kOutside) > sweep.receiver_ends) continue;
      for (const auto& to : neighbour_pairs) sweep.turns[turn].choices.push_back({to, ends});
    }
  }
}

}  // namespace

Tour Sweep::trace(Choices choices) const {
  // A square holds the sum of its two neighbours, so the one that the walk came from gives the other.
  thread_local std::vector<Node> beside;
  beside.assign(nodes() + 1, 0);
  Node* const sum = beside.data() - kOutside;
  Node previous = closed ? turns[0].choices[choices[0]].to[0] : kOutside, node = turns[0].chooser;
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    const Node chooser = turns[turn].chooser;
    const Choice& choice = turns[turn].choices[choices[turn]];
    sum[chooser] = choice.to[0] + choice.to[1];
    for (const Node to : choice.to) sum[to] += chooser;
    for (const Node end : choice.ends) sum[end] += kOutside;
    if (choice.to[1] == kOutside) node = chooser;
    if (choice.ends[0] != kOutside) node = choice.ends[0];
  }
  Tour tour(nodes());
  for (Square& visit : tour) {
    visit = squares[node];
    previous = std::exchange(node, sum[node] - previous);
  }
  return tour;
}

std::vector<Sweep> sweeps_of(const Problem& problem) {
  const Board& board = problem.board;
  std::vector<Square> squares;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    if (!board.is_hole(cell)) squares.push_back(cell);
  }
  const std::vector<Moves> moves = moves_of(problem, squares);
  std::vector<Sweep> sweeps;
  for (const Move along : {Move{1, 0}, Move{0, 1}, Move{1, 1}, Move{1, -1}}) {
    for (const int colour : {0, 1}) {
      Sweep sweep{squares, problem.closed, {}, ends_on(problem, squares, colour), ends_on(problem, squares, 1 - colour),
                  {}};
      for (Node node = 0; node < sweep.nodes(); ++node) {
        if (board.colour(squares[node]) == colour) {
          sweep.turns.push_back({node, {}});
        } else {
          sweep.receivers.push_back(node);
        }
      }
      std::ranges::stable_sort(sweep.turns, {}, [&](const Turn& turn) {
        return along.drow * board.row(squares[turn.chooser]) + along.dcol * board.col(squares[turn.chooser]);
      });
      add_choices(sweep, moves);
      sweeps.push_back(std::move(sweep));
    }
  }
  return sweeps;
}

}  // namespace ktour::sampling
