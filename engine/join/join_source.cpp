#include "join/join_source.hpp"

#include <nlohmann/json.hpp>
#include <numeric>

#include "board/features.hpp"
#include "join/cut_product.hpp"

namespace ktour {

using nlohmann::json;

namespace {

Problem fit_to_join(Problem problem) {
  require_honoured(abilities::kJoin, problem);
  return problem;
}

// The tours of a cut from some place on.
class CutTours : public LazyTours {
 public:
  CutTours(JoinPlace place, CutsQuantum::Expand expand) : place_(std::move(place)), expand_(std::move(expand)) {}

  void expand(std::size_t first, std::size_t count, const BatchVisitor& visit) const override {
    expand_(place_.tours + first, count, visit);
  }
  std::string source_state_at(std::size_t first) const override {
    return JoinPlace{place_.stem, place_.position, place_.tours + first}.text();
  }

 private:
  JoinPlace place_;
  CutsQuantum::Expand expand_;
};

struct ProductsQuantum : CutsQuantum {
  explicit ProductsQuantum(Isa with) : isa(with) {}

  void take(const join::JoinCut& cut) override {
    join::CutProduct product(*place.stem->remainder, cut, effort, isa);
    if (const std::uint64_t tours = product.tours(); tours > 0) {
      give(tours, [product = std::move(product), isa = isa](auto first, auto count, const BatchVisitor& visit) {
        product.expand(isa, first, count, visit);
      });
    }
  }

  Isa isa;
};

}  // namespace

// It names the next tour: the stem, by each step's `choices` and the one `taken`; the cut's `position` in the scattered
// order of stem_cuts.hpp; and the `tours` of that cut that come before. Every later release must read it.
std::string JoinPlace::text() const {
  json steps = json::array();
  for (const join::StemStep& step : stem->steps) steps.push_back({{"choices", step.choices}, {"taken", step.taken}});
  return json{{"stem", std::move(steps)}, {"position", position}, {"tours", tours}, {"done", stem->is_past_all}}.dump();
}

void CutsQuantum::run() {
  constexpr std::uint64_t kEffortOfACut = 10;
  for (std::uint64_t i = 0; i < cuts; ++i, place.position += stride, place.tours = 0) {
    effort += kEffortOfACut;
    if (const std::optional<join::JoinCut> cut = place.stem->cut_at(place.position)) take(*cut);
  }
}

void CutsQuantum::give(std::uint64_t tours, Expand expand) {
  if (tours <= place.tours) return;
  TourBundle& bundle = bundles.emplace_back();
  bundle.size = tours - place.tours;
  bundle.lazy = std::make_shared<CutTours>(place, std::move(expand));
}

JoinSource::JoinSource(Problem problem, std::uint64_t seed, int slice, int slices, Isa isa)
    : JoinSource(Unbegun(), std::move(problem), seed, slice, slices, isa) {
  enter_first_stem();
}

JoinSource::JoinSource(Unbegun /*tag*/, Problem problem, std::uint64_t seed, int slice, int slices, Isa isa)
    : problem_(fit_to_join(std::move(problem))),
      graph_(problem_),
      routes_(routes_across(problem_.board, graph_)),
      seed_(seed),
      slice_(slice - 1),
      slices_(slices),
      isa_(isa),
      walk_(problem_, graph_, join::most_in_remainder(problem_, graph_, routes_)) {
  assert(slice >= 1 && slice <= slices);
}

void JoinSource::enter_first_stem() {
  find_obstacle(problem_) ? walk_.skip() : walk_.go_to_rich_stem(seed_);
  enter_stem(!walk_.exhausted() && walk_.find_stem());
  finished_ = begun_;
}

void JoinSource::rule_out() {
  is_ruled_out_ = true;
  walk_.go_to({});
  walk_.skip();
  enter_stem(false);
  finished_ = begun_;
}

std::shared_ptr<const join::StemCuts> JoinSource::cuts_of(const join::StemWalk& walk) const {
  return std::make_shared<join::StemCuts>(walk, join::Remainder(graph_, routes_, walk), seed_);
}

void JoinSource::go_to(const JoinPlace& place) {
  walk_.go_to(place.stem->steps);
  enter_stem(place.stem);
  const std::uint64_t ahead = (begun_.position + slices_ - place.position % slices_) % slices_;
  finished_ = begun_ = {place.stem, place.position + ahead, ahead == 0 ? place.tours : 0};
}

void JoinSource::enter_stem(bool is_found) {
  enter_stem(is_found ? cuts_of(walk_) : std::make_shared<join::StemCuts>(walk_, std::nullopt, seed_));
}

void JoinSource::enter_stem(std::shared_ptr<const join::StemCuts> stem) {
  // Stems with few cuts should not all favour the first slices.
  const std::uint64_t shift = std::reduce(walk_.path().begin(), walk_.path().end());
  begun_ = {std::move(stem), (slice_ + shift) % slices_};
  cuts_per_quantum_ = 1;
}

std::unique_ptr<CutsQuantum> JoinSource::new_quantum() const { return std::make_unique<ProductsQuantum>(isa_); }

std::unique_ptr<Quantum> JoinSource::begin_quantum() {
  if (begun_.stem->is_past_all) return nullptr;
  const std::uint64_t cuts = begun_.stem->cuts();
  const std::uint64_t left = begun_.position < cuts ? (cuts - begun_.position - 1) / slices_ + 1 : 0;
  std::unique_ptr<CutsQuantum> quantum = new_quantum();
  quantum->place = begun_;
  quantum->cuts = std::min(left, cuts_per_quantum_);
  quantum->stride = slices_;
  begun_ = {begun_.stem, begun_.position + quantum->cuts * slices_};
  if (quantum->cuts == left) {
    if (begun_.stem->remainder) walk_.skip();
    enter_stem(!walk_.exhausted() && walk_.find_stem());
  }
  quantum->next = begun_;
  return quantum;
}

// The size of a quantum has no bearing on the order.
void JoinSource::finish_quantum(Quantum& quantum) {
  const auto& done = static_cast<const CutsQuantum&>(quantum);
  finished_ = done.next;
  if (done.place.stem == begun_.stem && done.cuts > 0) {
    cuts_per_quantum_ = std::clamp<std::uint64_t>(done.cuts * done.usual_effort / done.effort, 1, 2 * done.cuts);
  }
}

bool JoinSource::exhausted() const { return finished_.stem->is_past_all; }

// The largest cuts are those of a map that has 64 squares and none of the chessboard's corners.
std::uint64_t JoinSource::bytes_per_quantum() const {
  const bool may_be_dense =
      problem_.board.cells() > join::kMostLabels && graph_.size() <= join::kMostLabels && graph_.size() > 48;
  return (may_be_dense ? 128 : 16) << 20;
}

// Each choice at a step of the stem is taken to hold the same share of the tours.
double JoinSource::share_done() const {
  if (exhausted()) return 1;
  const join::StemCuts& stem = *finished_.stem;
  double share =
      stem.cuts() > finished_.position ? static_cast<double>(finished_.position) / static_cast<double>(stem.cuts()) : 0;
  for (auto step = stem.steps.rbegin(); step != stem.steps.rend(); ++step) {
    share = (static_cast<double>(step->taken) + share) / static_cast<double>(step->choices.size());
  }
  return share;
}

std::string JoinSource::save() const { return finished_.text(); }

void JoinSource::load(std::string_view bytes) {
  if (is_ruled_out_) return;
  const json saved = json::parse(bytes);
  std::vector<join::StemStep> steps;
  for (const json& step : saved.at("stem")) steps.push_back({step.at("choices"), step.at("taken")});
  if (!walk_.go_to(steps)) throw ResourceError("the checkpoint's stem does not fit the problem");
  if (saved.at("done")) walk_.skip();
  const std::uint64_t position = saved.at("position"), tours = saved.at("tours");
  if (position < slices_ && tours == 0) {  // nothing of this stem is done, and it may not be one yet
    enter_stem(!walk_.exhausted() && walk_.find_stem());
  } else {
    if (!walk_.is_on_stem()) throw ResourceError("the checkpoint's stem is too short");
    enter_stem(true);
    begun_ = {begun_.stem, position, tours};
  }
  finished_ = begun_;
}

}  // namespace ktour
