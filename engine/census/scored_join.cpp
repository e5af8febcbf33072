#include "census/scored_join.hpp"

#include "board/features.hpp"
#include "census/cut_pairs.hpp"
#include "graph/conventions.hpp"

namespace ktour {
namespace {

using census::CutPairs;

// Pins only say where a cycle begins, and which moves it makes there.
Problem with_pins_as_moves(Problem problem, bool as_cycles) {
  if (!as_cycles || find_obstacle(problem)) return problem;
  for (const auto& [a, b] : pinned_edges(problem)) problem.require(a, b);
  problem.pins.clear();
  return problem;
}

// A listing is never folded, since it needs every tour. Cycles are folded only where the whole board is one remainder.
bool can_fold_cycles(const Problem& problem, const Question& question) {
  if (question.goal == Question::Goal::list || !problem.closed || problem.prefix().size() > 1) return false;
  const Problem cycles = with_pins_as_moves(problem, true);
  const Graph graph(cycles);
  return graph.size() <= join::most_in_remainder(cycles, graph, routes_across(cycles.board, graph));
}

}  // namespace

struct ScoredJoin::ScoredStem : join::StemCuts {
  using StemCuts::StemCuts;

  std::optional<census::ScoredHalves> halves;
  std::map<Edge, std::uint64_t> weight_by_ends;  // empty if they are not folded
};

class ScoredJoin::ScoredCuts : public CutsQuantum {
 public:
  explicit ScoredCuts(const ScoredJoin& source) : source_(source), ranges_(source.survey_.ranges()) {
    if (goal() != Question::Goal::list) usual_effort *= 30;  // some cuts take far longer, and hold back all after them
  }

  void run() override {
    try {
      CutsQuantum::run();
    } catch (const Stopped&) {
      is_stopped = true;
    }
    diagram_ = {};
  }

  void take(const join::JoinCut& cut) override {
    if (ranges_.front().least > ranges_.front().most) return;
    if (goal() == Question::Goal::list) return list(cut);
    add_up(cut, ranges_, found);
    if (found.empty() || goal() == Question::Goal::count || goal() == Question::Goal::census) return;
    // Which of several best tours is met first depends on the bounds, and so on the threads. So the cut is gone through
    // again, for the best value alone.
    const Score best = goal() == Question::Goal::greatest ? found.range().most : found.range().least;
    ranges_.front() = {best, best};
    add_up(cut, ranges_, best_found = {});
    ranges_ = source_ranges_;
    source_.survey_.narrow(ranges_, std::exchange(found, {}));
  }

  Census found, best_found;
  bool is_stopped = false;

 private:
  Question::Goal goal() const { return source_.survey_.question().goal; }
  const ScoredStem& stem() const { return static_cast<const ScoredStem&>(*place.stem); }

  void add_up(const join::JoinCut& cut, std::span<const ScoreRange> ranges, Census& census) {
    const auto folds = stem().halves->folding().pairs_of(cut);
    if (folds.empty()) return;
    const std::vector<Square>& squares = stem().remainder->squares();
    const std::uint64_t weight = cut.is_of_cycles() ? directions_counted(source_.survey_.problem())
                                 : stem().weight_by_ends.empty()
                                     ? 1
                                     : stem().weight_by_ends.at({squares[cut.first], squares[cut.last]});
    CutPairs(*stem().halves, cut, ranges, diagram_, source_.isa_, effort)
        .add_to(census, folds, weight, source_.control_, effort);
  }

  // A cut with many tours keeps its halves, and spells the tours as they are written. One with few keeps just them,
  // since the pipeline holds back only cuts with many.
  void list(const join::JoinCut& cut) {
    static constexpr std::uint64_t kFewTours = 1 << 16, kStride = 2 * join::kMostLabels, kToursInBatch = 1 << 10;
    auto pairs = std::make_shared<CutPairs>(*stem().halves, cut, ranges_, diagram_, source_.isa_, effort);
    const std::uint64_t tours = pairs->number_tours(effort);
    if (tours == 0) return;
    std::vector<join::Label> few;
    if (tours <= kFewTours) {
      few.resize(tours * join::kMostLabels + kStride);
      std::exchange(pairs, nullptr)->spell(0, tours, few.data(), join::kMostLabels);
    }
    const join::Remainder& remainder = *stem().remainder;
    Tour opening = remainder.stem();
    opening.push_back(remainder.squares()[cut.first]);
    give(tours, [pairs, opening, few = std::move(few), &remainder](auto first, auto count, const BatchVisitor& visit) {
      std::vector<join::Label> spelt(pairs ? std::min(count, kToursInBatch) * join::kMostLabels + kStride : 0);
      for (const std::uint64_t end = first + count; first < end; first += kToursInBatch) {
        const std::uint64_t size = std::min(kToursInBatch, end - first);
        if (pairs) pairs->spell(first, size, spelt.data(), join::kMostLabels);
        const join::Label* const paths = pairs ? spelt.data() : &few[first * join::kMostLabels];
        visit({opening, remainder.squares(), paths + 1, remainder.size() - 1, join::kMostLabels, size});
      }
    });
  }

  const ScoredJoin& source_;
  census::HalfDiagram diagram_;
  std::vector<ScoreRange> ranges_;
  const std::vector<ScoreRange> source_ranges_ = ranges_;
};

std::optional<std::string> ScoredJoin::why_not(const Problem& problem, const Question& question) {
  ScoreConditions asked = problem.where;
  if (question.statistic) asked.push_back({*question.statistic});
  for (const ScoreCondition& condition : asked) {
    if (condition.statistic.is_magic())
      return fmt::format("‹method join› cannot add up {}, which depends on the steps", name_of(condition.statistic));
  }
  return why_refused(abilities::kScoredJoin, problem);
}

ScoredJoin::ScoredJoin(const Problem& problem, const Question& question, std::uint64_t seed, const Control& control,
                       int slice, int slices, Isa isa)
    : JoinSource(Unbegun(), without_scores(with_pins_as_moves(problem, can_fold_cycles(problem, question))), seed,
                 slice, slices, isa),
      survey_(problem, question, isa),
      control_(control.quiet()),
      folds_cycles_(can_fold_cycles(problem, question)),
      folded_(with_pins_as_moves(problem, folds_cycles_)) {
  enter_first_stem();
}

std::shared_ptr<const join::StemCuts> ScoredJoin::cuts_of(const join::StemWalk& walk) const {
  std::optional<std::vector<Edge>> end_pairs;
  std::map<Edge, std::uint64_t> weight_by_ends;
  if (!folds_cycles_) end_pairs = walk.end_pairs();
  if (end_pairs && walk.path().empty() && survey_.question().goal != Question::Goal::list) {
    weight_by_ends = census::fold_ends(folded_, *end_pairs);
    std::erase_if(*end_pairs, [&](Edge ends) { return !weight_by_ends.contains(ends); });
  }
  const join::StemWalk root(problem_, graph_, join::kMostLabels);
  auto stem = std::make_shared<ScoredStem>(
      walk, join::Remainder(graph_, routes_, folds_cycles_ ? root : walk, end_pairs), seed_);
  stem->weight_by_ends = std::move(weight_by_ends);
  stem->halves.emplace(folded_, *stem->remainder, routes_, survey_.statistics(),
                       folds_cycles_ ? symmetries_of(folded_) : std::vector<Symmetry>(1));
  if (first_stem_.second == 0) first_stem_ = {stem->remainder->stem(), stem->cuts()};
  return stem;
}

std::unique_ptr<CutsQuantum> ScoredJoin::new_quantum() const { return std::make_unique<ScoredCuts>(*this); }

std::unique_ptr<Quantum> ScoredJoin::begin_quantum() {
  return is_stopped_ || survey_.is_settled() ? nullptr : JoinSource::begin_quantum();
}

void ScoredJoin::finish_quantum(Quantum& quantum) {
  auto& cuts = static_cast<ScoredCuts&>(quantum);
  is_stopped_ |= cuts.is_stopped;
  if (is_stopped_) return;
  JoinSource::finish_quantum(cuts);
  Census& found = cuts.best_found.empty() ? cuts.found : cuts.best_found;
  for (Tour* const tour : {&found.least, &found.greatest}) {
    if (tour->empty() || !folds_cycles_) continue;
    turn_to_fit_pins(survey_.problem(), *tour);
    take_canonical_form(survey_.problem(), *tour);
  }
  survey_.add(std::move(found));
}

std::uint64_t ScoredJoin::bytes_per_quantum() const {
  constexpr int kFewSquares = 48;
  return graph_.size() <= kFewSquares ? JoinSource::bytes_per_quantum() / 2 : 4 * JoinSource::bytes_per_quantum();
}

}  // namespace ktour
