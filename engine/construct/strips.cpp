// Strips have too few tours for luck to find one, but so few frontiers that a sweep can follow them all. It notes for
// each cell the set of frontiers that can stand before it, and then walks back from a finished tour.
//
// Along a plain stretch the sets soon repeat. Each step from a set over a kind of cell is worked out once, so millions
// of cells cost a look-up each.
#include "construct/strips.hpp"

#include <algorithm>
#include <map>

#include "construct/strip_frontier.hpp"

namespace ktour::construct {
namespace {

// All that a step depends on. The moves are those to later cells.
struct CellKind {
  Directions loose, fixed;
  std::uint8_t line = 0;
  bool is_pinned_end = false;
  bool operator==(const CellKind&) const = default;
};

// One way to a frontier: from which of the set before, and by which moves.
struct Origin {
  std::uint32_t frontier : 24, moves : 8;
};

struct Step {
  CellKind kind;
  int to_set;
  std::vector<Origin> origins;  // for each frontier of that set
};

struct FrontierSet {
  const std::vector<StripFrontier>* frontiers;  // sorted
  std::vector<int> steps;
};

class Sweep {
 public:
  Sweep(Links& links, const Control& control)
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
    std::vector<int> step_at(board_.cells());
    int set = number_of({StripFrontier()});
    for (int cell = 0; cell < board_.cells(); ++cell) {
      control_.throw_if_stopped();
      step_at[cell] = step_from(set, kind_of(cell));
      set = steps_[step_at[cell]].to_set;
    }
    const std::vector<StripFrontier>& last = *sets_[set].frontiers;
    auto frontier = std::ranges::find_if(last, &StripFrontier::is_finished) - last.begin();
    if (frontier == std::ssize(last)) return Solution::exhausted();
    for (int cell = board_.cells() - 1; cell >= 0; --cell) {
      const Origin origin = steps_[step_at[cell]].origins[frontier];
      for (const Direction direction : Directions(origin.moves)) links_.toggle({square_of(cell), direction});
      frontier = origin.frontier;
    }
    return {links_.to_tour(std::move(step_at))};
  }

 private:
  using Reached = std::vector<std::pair<StripFrontier, Origin>>;

  Square square_of(int cell) const { return along_rows_ ? board_.at(cell % lines_, cell / lines_) : cell; }

  CellKind kind_of(int cell) const {
    const Square square = square_of(cell);
    return {links_.loose(square) & onwards_, links_.made(square) & onwards_, static_cast<std::uint8_t>(cell % lines_),
            links_.is_pinned_end(square)};
  }

  int number_of(std::vector<StripFrontier> frontiers) {
    const auto [entry, is_new] = set_numbers_.try_emplace(std::move(frontiers), sets_.size());
    if (is_new) sets_.push_back({&entry->first});
    return entry->second;
  }

  int step_from(int set, CellKind kind) {
    for (const int step : sets_[set].steps) {
      if (steps_[step].kind == kind) return step;
    }
    Reached reached;
    std::uint32_t index = 0;
    for (const StripFrontier frontier : *sets_[set].frontiers) pass_cell(frontier, kind, index++, reached);
    std::ranges::stable_sort(reached, std::less<>(), &Reached::value_type::first);
    std::vector<StripFrontier> frontiers;
    std::vector<Origin> origins;
    for (const auto& [frontier, origin] : reached) {
      if (!frontiers.empty() && frontiers.back() == frontier) continue;
      frontiers.push_back(frontier);
      origins.push_back(origin);
    }
    steps_.push_back({kind, number_of(std::move(frontiers)), std::move(origins)});
    sets_[set].steps.push_back(static_cast<int>(steps_.size()) - 1);
    return sets_[set].steps.back();
  }

  // Adds to `reached` every way to give the current cell its moves.
  void pass_cell(StripFrontier frontier, CellKind kind, std::uint32_t index, Reached& reached) const {
    if (kind.is_pinned_end && !frontier.link(StripFrontier::kOutside, false)) return;
    if (!link_all(frontier, kind.line, kind.fixed)) return;
    const int lacking = 2 - frontier.moves_at_current();
    const bool may_end = !kind.is_pinned_end && !is_inner(kind.line);
    for (unsigned bits = kind.loose.bits();; bits = (bits - 1) & kind.loose.bits()) {
      const Directions moves(bits);
      const bool ends = may_end && moves.size() == lacking - 1;
      StripFrontier next = frontier;
      if (ends ? next.count_free_end(links_.free_ends()) && next.link(StripFrontier::kOutside, false)
               : moves.size() == lacking) {
        if (link_all(next, kind.line, moves)) {
          next.advance();
          reached.push_back({next, {index & 0xFFFFFF, moves.bits()}});
        }
      }
      if (bits == 0) return;
    }
  }

  bool link_all(StripFrontier& frontier, int line, Directions moves) const {
    for (const Direction direction : moves) {
      if (!frontier.link(places_[direction], links_.problem().closed)) return false;
      if (is_inner(line) && is_inner(line + across_[direction]) && !frontier.count_inner_move(1)) return false;
    }
    return true;
  }

  // A tour of four lines ends on the outer two, and has one move between the inner two.
  bool is_inner(int line) const { return lines_ == 4 && line % 3 != 0; }

  Links& links_;
  const Board& board_;
  const Control& control_;
  bool along_rows_;
  int lines_;
  std::array<int, 8> across_{}, places_{};  // by direction: the change of line, and the place in the frontier
  Directions onwards_;
  std::map<std::vector<StripFrontier>, int> set_numbers_;
  std::vector<FrontierSet> sets_;
  std::vector<Step> steps_;
};

}  // namespace

bool is_strip(const Board& board) {
  const int lines = std::min(board.rows(), board.cols());
  return board.holes().empty() && lines >= 3 && lines <= StripFrontier::kMostLines;
}

Solution sweep_strip(Links& links, const Control& control) { return Sweep(links, control).run(); }

}  // namespace ktour::construct
