// A strip has too few tours for a random search to find one, but so few frontiers that a sweep can follow them all. So
// this builds their decision diagram, with a level for each cell, and then walks back from a finished tour.
#include "construct/strips.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "construct/strip_frontier.hpp"
#include "graph/diagram.hpp"

namespace ktour::construct {
namespace {

enum class CellRole : std::uint8_t { square, pinned_end, hole };

// All that a level depends on.
struct CellKind {
  MoveSet loose, fixed;  // the moves to later cells that it may make, and that it must
  std::uint8_t line;
  CellRole role;
};

// One way to reach a frontier: the number of the frontier before it, and the moves that the cell made.
struct StripOrigin {
  std::uint32_t frontier : 24, moves : 8;
};

// For each frontier after the layer, the first link that leads to it.
std::vector<StripOrigin> origins_in(const DiagramLayer& layer) {
  std::vector<StripOrigin> origins(std::ranges::max(layer.child) + 1);
  for (std::uint32_t from = layer.states(); from-- > 0;) {
    for (std::uint32_t link = layer.first[from + 1]; link-- > layer.first[from];) {
      origins[layer.child[link]] = {from & 0xFFFFFF, layer.label[link] & 0xFFU};
    }
  }
  return origins;
}

class StripSweep final : public SweepSpec {
 public:
  StripSweep(EdgeSet& edges, const Control& control)
      : edges_(edges),
        board_(edges.board()),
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
    Diagram diagram = build_diagram(*this, board_.cells(), std::bit_cast<SweepState>(StripFrontier())).value();
    const auto is_tour = [](SweepState state) { return std::bit_cast<StripFrontier>(state).is_finished(); };
    auto frontier = std::ranges::find_if(diagram.last_states, is_tour) - diagram.last_states.begin();
    if (frontier == std::ssize(diagram.last_states)) return Solution::exhausted();
    std::vector<std::vector<StripOrigin>> origins;
    for (auto& layer : diagram.layers) origins.push_back(origins_in(*std::exchange(layer, nullptr)));
    for (int cell = board_.cells() - 1; cell >= 0; --cell) {
      const StripOrigin origin = origins[diagram.layer_at[cell]][frontier];
      for (const Direction direction : MoveSet(origin.moves)) edges_.toggle({square_of(cell), direction});
      frontier = origin.frontier;
    }
    return {edges_.to_tour(std::move(diagram.layer_at))};
  }

  std::uint32_t kind_of(int cell) const override {
    using enum CellRole;
    const Square at = square_of(cell);
    const CellRole role = board_.is_hole(at) ? hole : edges_.is_pinned_end(at) ? pinned_end : square;
    return std::bit_cast<std::uint32_t>(CellKind{edges_.loose(at) & onwards_, edges_.made(at) & onwards_,
                                                 static_cast<std::uint8_t>(cell % lines_), role});
  }

  // Every way to give the cell its moves, which are the child's label.
  void append_children(std::uint32_t cell_kind, SweepState state, std::vector<SweepChild>& children) const override {
    const auto kind = std::bit_cast<CellKind>(cell_kind);
    auto frontier = std::bit_cast<StripFrontier>(state);
    if (kind.role == CellRole::pinned_end && !frontier.link(kOutside, false)) return;
    if (!link_all(frontier, kind.line, kind.fixed)) return;
    const int lacking = kind.role == CellRole::hole ? 0 : 2 - frontier.degree(0);
    const bool may_end = kind.role != CellRole::pinned_end && !is_inner(kind.line);
    for (unsigned bits = kind.loose.bits();; bits = (bits - 1) & kind.loose.bits()) {
      const MoveSet moves(bits);
      const bool ends = may_end && moves.size() == lacking - 1;
      StripFrontier next = frontier;
      if (ends ? next.count_free_end(edges_.free_ends()) && next.link(kOutside, false) : moves.size() == lacking) {
        if (link_all(next, kind.line, moves)) {
          next.advance();
          children.push_back({std::bit_cast<SweepState>(next), moves.bits()});
        }
      }
      if (bits == 0) return;
    }
  }

  bool may_grow(const DiagramSize& /*size*/) const override {
    control_.throw_if_stopped();
    return true;
  }

 private:
  Square square_of(int cell) const { return along_rows_ ? board_.at(cell % lines_, cell / lines_) : cell; }

  bool link_all(StripFrontier& frontier, int line, MoveSet moves) const {
    for (const Direction direction : moves) {
      if (!frontier.link(places_[direction], edges_.problem().closed)) return false;
      if (is_inner(line) && is_inner(line + across_[direction]) && !frontier.count_inner_move(1)) return false;
    }
    return true;
  }

  // On four lines, a tour ends on the outer two and has just one move between the inner two.
  bool is_inner(int line) const { return lines_ == 4 && line % 3 != 0; }

  EdgeSet& edges_;
  const Board& board_;
  const Control& control_;
  bool along_rows_;
  int lines_;
  std::array<int, 8> across_{}, places_{};  // by direction: the change of line, and the place in the frontier
  MoveSet onwards_;
};

}  // namespace

bool is_strip(const Board& board) {
  const int lines = std::min(board.rows(), board.cols());
  constexpr std::size_t kMostHoles = 24;  // each makes new layers of the diagram
  return board.holes().size() <= (lines == 3 ? kMostHoles : 0) && lines >= 3 && lines <= StripFrontier::kMostLines;
}

Solution sweep_strip(EdgeSet& edges, const Control& control) { return StripSweep(edges, control).run(); }

}  // namespace ktour::construct
