#include "run/search_source.hpp"

#include <algorithm>

#include "construct/construct.hpp"

namespace ktour {
namespace {

Purpose purpose_of(const Job& job) { return job.writes_tours() ? Purpose::list : Purpose::count; }
int slices_of(const Job& job) { return std::max(1, job.slices); }

search::Terrain terrain_of(const Job& job) { return search::Terrain(job.problem, job.seed, active_isa(), try_quickly); }

struct SearchTurn : TourSource::Turn {
  explicit SearchTurn(Rota::Turn begun) : turn(std::move(begun)) {}

  void take() override {
    turn.take();
    bundles = std::move(turn.bundles);
  }

  Rota::Turn turn;
};

}  // namespace

SearchSource::SearchSource(const Job& job, const Control& control)
    : purpose_(purpose_of(job)),
      slices_(1),
      terrain_(terrain_of(job)),
      plan_(make_plan(terrain_, purpose_, job.depth, slices_, control)),
      rota_(terrain_, plan_, purpose_) {}

SearchSource::SearchSource(const RunFolder& run)
    : purpose_(purpose_of(run.job())),
      slices_(slices_of(run.job())),
      terrain_(terrain_of(run.job())),
      plan_(Plan::load(run.plan(), terrain_.problem.board)),
      rota_(terrain_, plan_, purpose_, {run.checkpoint().slice, slices_}) {}

std::function<RunFolder::SavedPlan()> SearchSource::plan_maker(const Job& job, const Control& control) {
  return [job, &control] {
    const Plan plan =
        make_plan(search::Terrain(job.problem, job.seed), purpose_of(job), job.depth, slices_of(job), control);
    return RunFolder::SavedPlan{plan.save(), plan.depth};
  };
}

std::unique_ptr<TourSource::Turn> SearchSource::begin_turn() {
  auto turn = rota_.begin_turn();
  return turn ? std::make_unique<SearchTurn>(std::move(*turn)) : nullptr;
}

void SearchSource::finish_turn(Turn& turn) { rota_.finish_turn(static_cast<SearchTurn&>(turn).turn); }

double SearchSource::share_done() const {
  constexpr double kNearlyDone = 0.99;  // the estimate may be low
  if (expected_tours_ <= 0 || exhausted()) return rota_.share_of_prefixes();
  return std::min(kNearlyDone, static_cast<double>(rota_.tours()) / expected_tours_);
}

}  // namespace ktour
