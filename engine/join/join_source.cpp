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

}  // namespace

std::string JoinPlace::text() const {
  json steps = json::array();
  for (const join::StemStep& step : stem->steps) steps.push_back({{"choices", step.choices}, {"taken", step.taken}});
  return json{{"stem", std::move(steps)}, {"position", position}, {"tours", tours}, {"done", stem->is_past_all}}.dump();
}

// The tours of a cut from some place on.
class JoinSource::CutTours : public LazyTours {
 public:
  CutTours(JoinPlace place, join::CutProduct product, Isa isa)
      : place_(std::move(place)), product_(std::move(product)), isa_(isa) {}

  void expand(std::size_t first, std::size_t count, const BatchVisitor& visit) const override {
    product_.expand(isa_, place_.tours + first, count, visit);
  }
  std::string source_state_at(std::size_t first) const override {
    return JoinPlace{place_.stem, place_.position, place_.tours + first}.text();
  }

 private:
  JoinPlace place_;
  join::CutProduct product_;
  Isa isa_;
};

struct JoinSource::CutsQuantum : Quantum {
  CutsQuantum(JoinPlace from, std::uint64_t count, std::uint64_t every, Isa with)
      : place(std::move(from)), cuts(count), stride(every), isa(with) {}

  void run() override {
    constexpr std::uint64_t kEffortOfACut = 10;
    for (std::uint64_t i = 0; i < cuts; ++i, place.position += stride, place.tours = 0) {
      effort += kEffortOfACut;
      const std::optional<join::JoinCut> cut = place.stem->cut_at(place.position);
      if (!cut) continue;
      join::CutProduct product(*place.stem->remainder, *cut, effort, isa);
      if (product.tours() <= place.tours) continue;
      TourBundle& bundle = bundles.emplace_back();
      bundle.size = product.tours() - place.tours;
      bundle.lazy = std::make_shared<CutTours>(place, std::move(product), isa);
    }
  }

  JoinPlace place, next;
  std::uint64_t cuts, stride, effort = 0;
  Isa isa;
};

JoinSource::JoinSource(Problem problem, std::uint64_t seed, int slice, int slices, Isa isa)
    : problem_(fit_to_join(std::move(problem))),
      graph_(problem_),
      routes_(routes_across(problem_.board, graph_)),
      seed_(seed),
      slice_(slice - 1),
      slices_(slices),
      isa_(isa),
      walk_(problem_, graph_, join::most_in_remainder(problem_, graph_, routes_)) {
  assert(slice >= 1 && slice <= slices);
  find_obstacle(problem_) ? walk_.skip() : walk_.go_to_rich_stem(seed);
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

std::unique_ptr<Quantum> JoinSource::begin_quantum() {
  if (begun_.stem->is_past_all) return nullptr;
  const std::uint64_t cuts = begun_.stem->cuts();
  const std::uint64_t left = begun_.position < cuts ? (cuts - begun_.position - 1) / slices_ + 1 : 0;
  auto quantum = std::make_unique<CutsQuantum>(begun_, std::min(left, cuts_per_quantum_), slices_, isa_);
  begun_ = {begun_.stem, begun_.position + quantum->cuts * slices_};
  if (quantum->cuts == left) {
    if (begun_.stem->remainder) walk_.skip();
    enter_stem(!walk_.exhausted() && walk_.find_stem());
  }
  quantum->next = begun_;
  return quantum;
}

// The size of a quantum has no bearing on the order. It aims at about a millisecond.
void JoinSource::finish_quantum(Quantum& quantum) {
  constexpr std::uint64_t kEffort = 100'000;
  const auto& done = static_cast<const CutsQuantum&>(quantum);
  finished_ = done.next;
  if (done.place.stem == begun_.stem && done.cuts > 0) {
    cuts_per_quantum_ = std::clamp<std::uint64_t>(done.cuts * kEffort / done.effort, 1, 2 * done.cuts);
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
