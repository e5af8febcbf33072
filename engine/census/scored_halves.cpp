#include "census/scored_halves.hpp"

namespace ktour::census {

using join::Label;
using join::LabelSet;

namespace {

using LabelPairs = std::vector<std::pair<Label, Label>>;

LabelPairs moves_of_half(const join::RemainderHalf& half) {
  LabelPairs moves;
  for (const auto& chooser : half.choosers) {
    for (LabelSet rest = chooser.neighbours; rest != 0; rest = join::without_least(rest))
      moves.emplace_back(chooser.label, join::least(rest));
  }
  assert(moves.size() <= kMostMoves);
  return moves;
}

std::vector<Edge> on_board(const LabelPairs& moves, const join::Remainder& remainder) {
  std::vector<Edge> edges;
  for (const auto& [a, b] : moves) edges.push_back(edge_between(remainder.squares()[a], remainder.squares()[b]));
  return edges;
}

}  // namespace

ScoredHalves::ScoredHalves(const Problem& problem, const join::Remainder& remainder, std::span<const Route> routes,
                           std::span<const Statistic> statistics, std::span<const Symmetry> symmetries)
    : problem_(problem),
      remainder_(remainder),
      labels_{moves_of_half(remainder.half(0)), moves_of_half(remainder.half(1))},
      moves_{on_board(labels_[0], remainder), on_board(labels_[1], remainder)},
      folding_(problem.board, symmetries, remainder, moves_) {
  for (const int side : {0, 1}) {
    searched_[side] = in_narrowest_order(remainder, side, routes);
    marks_[side].resize(searched_[side].choosers.size());
    for (int move = 0; move < std::ssize(moves_[side]); ++move) {
      const auto [chooser, chosen] = labels_[side][move];
      const auto& choosers = searched_[side].choosers;
      const auto level = std::ranges::find(choosers, chooser, &join::RemainderHalf::Chooser::label) - choosers.begin();
      MoveMark& mark = marks_[side][level][chosen] = {{}, folding_.keys_of(moves_[side][move])};
      mark.moves.add(move);
    }
  }
  for (const Statistic& statistic : statistics) {
    const MoveScores scores(statistic, problem);
    statistics_.push_back({scores,
                           {scores.later_partners(moves_[0]), scores.later_partners(moves_[1])},
                           {scores.partners_among(moves_[0], moves_[1]), scores.partners_among(moves_[1], moves_[0])}});
  }
}

// Walks a half's diagram. `mates` pairs the two ends of every segment so far.
class ScoredHalves::HalfWalk {
 public:
  HalfWalk(const ScoredHalves& halves, const join::JoinCut& cut, int side, HalfDiagram& diagram, Isa isa)
      : halves_(halves), cut_(cut), side_(side), diagram_(diagram), isa_(isa), ends_(cut.degrees[1].segment_ends()) {
    for (LabelSet rest = ends_; rest != 0; rest = join::without_least(rest))
      place_[join::least(rest)] = static_cast<Label>(std::popcount(ends_ ^ rest));
    if (side == 0 && !cut.is_of_cycles()) std::swap(mates_[cut.first], mates_[cut.last]);
  }

  std::vector<HalfMoves> solutions(std::uint64_t& effort) && {
    const HalfDiagram::Branches root = diagram_.build(halves_.searched_[side_], cut_.degrees[side_], effort);
    constexpr std::size_t kUsualSolutions = 1 << 16;  // growing would copy them, and untouched room costs nothing
    if (!root.empty()) solutions_.reserve(kUsualSolutions);
    walk(0, root, {{}, halves_.folding_.keys_of_no_move(side_)});
    finish_waiting();
    effort += solutions_.size();
    return std::move(solutions_);
  }

 private:
  // A solution but for its ending.
  struct alignas(64) Unfinished {
    join::ByLabel mates;
    MoveMark marks;
    HalfDiagram::LastChoices ending;
    HalfDiagram::Choice far;
    bool has_loop;
  };

  KTOUR_INLINE static void add_marks(MoveMark& sum, const std::array<MoveMark, join::kMostLabels>& marks,
                                     HalfDiagram::Choice choice) {
    const auto vector = [](const MoveMark& mark) -> const Vector256& {
      return reinterpret_cast<const Vector256&>(mark);
    };
    reinterpret_cast<Vector256&>(sum) ^= vector(marks[choice.one]) ^ vector(marks[choice.other]);
  }

  void finish_waiting() {
    run_with_isa<Isa::avx2>(isa_, [&](auto /*isa*/) KTOUR_INLINE_LAMBDA { finish(); });
  }

  void walk(int level, HalfDiagram::Branches branches, const MoveMark& so_far) {
    if (level == diagram_.ending_level()) {
      for (std::uint32_t number = branches.begin; number < branches.end; ++number) {
        unfinished_[waiting_] = {mates_, so_far, diagram_.ending(number), {}, false};
        if (++waiting_ == unfinished_.size()) finish_waiting();
      }
      return;
    }
    for (std::uint32_t number = branches.begin; number < branches.end; ++number) {
      const auto& [choice, next] = diagram_.arc(number);
      const Label far_one = mates_[choice.one], far_other = mates_[choice.other];
      if (far_one == choice.other) continue;
      mates_[far_one] = far_other;
      mates_[far_other] = far_one;
      MoveMark marks = so_far;
      add_marks(marks, halves_.marks_[side_][level], choice);
      walk(level + 1, next, marks);
      mates_[far_one] = choice.one;
      mates_[far_other] = choice.other;
    }
  }

  // The endings go level by level, and all mates are read before any is written. No read then waits for a write.
  KTOUR_INLINE void finish() {
    const int last = static_cast<int>(halves_.marks_[side_].size()) - 1, levels = last + 1 - diagram_.ending_level();
    const std::span<Unfinished> all(unfinished_.data(), std::exchange(waiting_, 0));
    for (int i = 0; i < levels; ++i) {
      const auto& marks = halves_.marks_[side_][last - i];
      for (Unfinished& one : all) {
        const HalfDiagram::Choice choice = one.ending.choices[i];
        one.far = {one.mates[choice.one], one.mates[choice.other]};
        one.has_loop |= one.far.one == choice.other;
        add_marks(one.marks, marks, choice);
      }
      for (Unfinished& one : all) {
        const HalfDiagram::Choice far = one.far;
        one.mates[far.one] = far.other;
        one.mates[far.other] = far.one;
      }
    }
    for (const Unfinished& one : all) {
      if (!one.has_loop) keep(one.mates, one.marks);
    }
  }

  KTOUR_INLINE void keep(const join::ByLabel& mates, const MoveMark& marks) {
    std::uint16_t key = 0;
    for (const std::uint16_t one : marks.keys) key = std::max(key, one);
    unsigned ties = 0;
    for (int i = 0; i < kMostWindows; ++i) ties |= (marks.keys[i] == key ? 1U : 0U) << i;
    HalfMoves& solution = solutions_.emplace_back();
    solution.moves = marks.moves;
    solution.key = key;
    solution.ties = static_cast<WindowSet>(key == 0 ? 0 : ties);
    std::uint8_t* out = solution.segment_ends.data();
    for (LabelSet rest = ends_; rest != 0;) {
      const Label from = join::least(rest), to = mates[from];
      *out++ = place_[from];
      *out++ = place_[to];
      rest = join::without_least(rest) & ~join::only(to);
    }
  }

  const ScoredHalves& halves_;
  const join::JoinCut& cut_;
  const int side_;
  HalfDiagram& diagram_;
  const Isa isa_;
  const LabelSet ends_;
  join::ByLabel mates_ = join::kIdentity, place_{};
  std::array<Unfinished, 64> unfinished_;
  std::size_t waiting_ = 0;
  std::vector<HalfMoves> solutions_;
};

std::array<std::vector<HalfMoves>, 2> ScoredHalves::solve(const join::JoinCut& cut, HalfDiagram& diagram, Isa isa,
                                                          std::uint64_t& effort) const {
  std::array<std::vector<HalfMoves>, 2> solutions;
  if (cut.degrees[1].segment_ends() == 0 || !has_solution(remainder_.half(0), cut.degrees[0], effort)) return solutions;
  solutions[1] = HalfWalk(*this, cut, 1, diagram, isa).solutions(effort);
  if (!solutions[1].empty()) solutions[0] = HalfWalk(*this, cut, 0, diagram, isa).solutions(effort);
  return solutions;
}

std::vector<Edge> ScoredHalves::moves_outside(const join::JoinCut& cut) const {
  if (cut.is_of_cycles()) return {};
  Tour path = remainder_.stem();
  if (problem_.closed) path.insert(path.begin(), remainder_.squares()[cut.last]);
  path.push_back(remainder_.squares()[cut.first]);
  std::vector<Edge> moves;
  for (std::size_t step = 1; step < path.size(); ++step) moves.push_back(edge_between(path[step - 1], path[step]));
  return moves;
}

std::vector<Score> ScoredHalves::own_scores(const join::JoinCut& cut, int side, std::size_t statistic,
                                            std::span<const HalfMoves> solutions, PairCounter& counter, Isa isa) const {
  const HalfScores& half = statistics_[statistic];
  const std::vector<Edge> outside = moves_outside(cut);
  Score of_outside = 0;
  for (std::size_t i = 0; i < outside.size() && side == 0; ++i)
    of_outside += half.scores.added_by(outside[i], std::span(outside).first(i));
  std::vector<Score> of_move, values(solutions.size(), of_outside);
  MoveMask scoring;
  for (const Edge& move : moves_[side]) {
    if (of_move.emplace_back(half.scores.added_by(move, outside)) != 0)
      scoring.add(static_cast<int>(of_move.size() - 1));
  }
  MovePlanes planes;
  for (std::size_t first = 0; first < solutions.size(); first += kLanes) {
    const std::span<Score> lanes =
        std::span(values).subspan(first, std::min<std::size_t>(kLanes, values.size() - first));
    run_with_isa(isa, [&](auto tag) KTOUR_INLINE_LAMBDA {
      planes.fill<decltype(tag)::value>(lanes.size(), [&](unsigned lane) KTOUR_INLINE_LAMBDA {
        const MoveMask& moves = solutions[first + lane].moves;
        moves.for_each_of(scoring, [&](int move) KTOUR_INLINE_LAMBDA { lanes[lane] += of_move[move]; });
        return moves;
      });
    });
    counter.add_pairs(planes.data(), half.own[side], lanes);
  }
  return values;
}

// Each square holds the XOR of its neighbours, so the one that the path came from gives the next.
void ScoredHalves::spell(const join::JoinCut& cut, const MoveMask& first, const MoveMask& second, Label* labels) const {
  join::ByLabel neighbours{};
  Label at = cut.first, before = 0;
  for (const int side : {0, 1}) {
    (side == 0 ? first : second).for_each([&](int move) {
      const auto [a, b] = labels_[side][move];
      neighbours[a] ^= b;
      neighbours[b] ^= a;
      if (cut.is_of_cycles()) at = a, before = b;
    });
  }
  for (int step = 0, steps = remainder_.size(); step < steps; ++step) {
    labels[step] = at;
    before = std::exchange(at, static_cast<Label>(neighbours[at] ^ before));
  }
}

Tour ScoredHalves::tour_of(const join::JoinCut& cut, const MoveMask& first, const MoveMask& second) const {
  std::vector<Label> labels(remainder_.size());
  spell(cut, first, second, labels.data());
  Tour tour = remainder_.stem();
  for (const Label label : labels) tour.push_back(remainder_.squares()[label]);
  return tour;
}

}  // namespace ktour::census
