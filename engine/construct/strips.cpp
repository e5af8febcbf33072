// A strip has too few tours for a random search to find one, but so few frontiers that a sweep can follow them all. The
// sweep records the set of frontiers that can stand before each cell, and then walks back from a finished tour.
//
// Along the strip the sets soon repeat. The transition from a set over a kind of cell is worked out only once, so
// millions of cells cost one look-up each.
#include "construct/strips.hpp"

#include <algorithm>
#include <map>

#include "construct/strip_frontier.hpp"

namespace ktour::construct {
namespace {

// All that a transition depends on. The moves are those to later cells.
struct CellKind {
  MoveSet loose, fixed;
  std::uint8_t line = 0;
  bool is_pinned_end = false, is_hole = false;
  bool operator==(const CellKind&) const = default;
};

// One way to reach a frontier: its predecessor's index in the previous set, and the moves that the cell made.
struct StripOrigin {
  std::uint32_t frontier : 24, moves : 8;
};

struct StripTransition {
  CellKind kind;
  int to_set;
  std::vector<StripOrigin> origins;  // for each frontier of that set
};

struct FrontierSet {
  const std::vector<StripFrontier>* frontiers;  // sorted
  std::vector<int> transitions;
};

class StripSweep {
 public:
  StripSweep(EdgeSet& links, const Control& control)
      : links_(links),
        board_(links.board()),
        control_(control),
        along_rows_(board_.rows() <= board_.cols()),
        lines_(std::min(board_.rows(), board_.cols())) {
    for (Direction direction = 0; direction < 8; ++direction) {
      const Move move = kKnightMoves[direction];
      across_[direction] = along_rows_ ? move.drow : move.dcol;
      places_[direction] = (along_rows_ ? move.dcol : move.drow) * lines_ + across_[direction];
      if (places_[direction] > 0) onwards_.flip(direction);
    }
  }

  Solution run() {
    std::vector<int> transition_at(board_.cells());
    int set = number_of({StripFrontier()});
    for (int cell = 0; cell < board_.cells(); ++cell) {
      control_.throw_if_stopped();
      transition_at[cell] = transition_from(set, kind_of(cell));
      set = transitions_[transition_at[cell]].to_set;
    }
    const std::vector<StripFrontier>& last = *sets_[set].frontiers;
    auto frontier = std::ranges::find_if(last, &StripFrontier::is_finished) - last.begin();
    if (frontier == std::ssize(last)) return Solution::exhausted();
    for (int cell = board_.cells() - 1; cell >= 0; --cell) {
      const StripOrigin origin = transitions_[transition_at[cell]].origins[frontier];
      for (const Direction direction : MoveSet(origin.moves)) links_.toggle({square_of(cell), direction});
      frontier = origin.frontier;
    }
    return {links_.to_tour(std::move(transition_at))};
  }

 private:
  using ReachedFrontiers = std::vector<std::pair<StripFrontier, StripOrigin>>;

  Square square_of(int cell) const { return along_rows_ ? board_.at(cell % lines_, cell / lines_) : cell; }

  CellKind kind_of(int cell) const {
    const Square square = square_of(cell);
    return {links_.loose(square) & onwards_, links_.made(square) & onwards_, static_cast<std::uint8_t>(cell % lines_),
            links_.is_pinned_end(square), board_.is_hole(square)};
  }

  int number_of(std::vector<StripFrontier> frontiers) {
    const auto [entry, is_new] = set_numbers_.try_emplace(std::move(frontiers), sets_.size());
    if (is_new) sets_.push_back({&entry->first});
    return entry->second;
  }

  int transition_from(int set, CellKind kind) {
    for (const int transition : sets_[set].transitions) {
      if (transitions_[transition].kind == kind) return transition;
    }
    ReachedFrontiers reached;
    std::uint32_t index = 0;
    for (const StripFrontier frontier : *sets_[set].frontiers) pass_cell(frontier, kind, index++, reached);
    std::ranges::stable_sort(reached, std::less<>(), &ReachedFrontiers::value_type::first);
    std::vector<StripFrontier> frontiers;
    std::vector<StripOrigin> origins;
    for (const auto& [frontier, origin] : reached) {
      if (!frontiers.empty() && frontiers.back() == frontier) continue;
      frontiers.push_back(frontier);
      origins.push_back(origin);
    }
    transitions_.push_back({kind, number_of(std::move(frontiers)), std::move(origins)});
    sets_[set].transitions.push_back(static_cast<int>(transitions_.size()) - 1);
    return sets_[set].transitions.back();
  }

  // Adds to `reached` every way to give the current cell its moves.
  void pass_cell(StripFrontier frontier, CellKind kind, std::uint32_t index, ReachedFrontiers& reached) const {
    if (kind.is_pinned_end && !frontier.link(kOutside, false)) return;
    if (!link_all(frontier, kind.line, kind.fixed)) return;
    const int lacking = kind.is_hole ? 0 : 2 - frontier.degree(0);
    const bool may_end = !kind.is_pinned_end && !is_inner(kind.line);
    for (unsigned bits = kind.loose.bits();; bits = (bits - 1) & kind.loose.bits()) {
      const MoveSet moves(bits);
      const bool ends = may_end && moves.size() == lacking - 1;
      StripFrontier next = frontier;
      if (ends ? next.count_free_end(links_.free_ends()) && next.link(kOutside, false) : moves.size() == lacking) {
        if (link_all(next, kind.line, moves)) {
          next.advance();
          reached.push_back({next, {index & 0xFFFFFF, moves.bits()}});
        }
      }
      if (bits == 0) return;
    }
  }

  bool link_all(StripFrontier& frontier, int line, MoveSet moves) const {
    for (const Direction direction : moves) {
      if (!frontier.link(places_[direction], links_.problem().closed)) return false;
      if (is_inner(line) && is_inner(line + across_[direction]) && !frontier.count_inner_move(1)) return false;
    }
    return true;
  }

  // On four lines, a tour ends on the outer two and has just one move between the inner two.
  bool is_inner(int line) const { return lines_ == 4 && line % 3 != 0; }

  EdgeSet& links_;
  const Board& board_;
  const Control& control_;
  bool along_rows_;
  int lines_;
  std::array<int, 8> across_{}, places_{};  // by direction: the change of line, and the place in the frontier
  MoveSet onwards_;
  std::map<std::vector<StripFrontier>, int> set_numbers_;
  std::vector<FrontierSet> sets_;
  std::vector<StripTransition> transitions_;
};

}  // namespace

bool is_strip(const Board& board) {
  const int lines = std::min(board.rows(), board.cols());
  constexpr std::size_t kMostHoles = 24;  // each makes new sets
  return board.holes().size() <= (lines == 3 ? kMostHoles : 0) && lines >= 3 && lines <= StripFrontier::kMostLines;
}

Solution sweep_strip(EdgeSet& links, const Control& control) { return StripSweep(links, control).run(); }

}  // namespace ktour::construct
