#include "jobs/search_source.hpp"

#include <algorithm>

#include "construct/construct.hpp"

namespace ktour {
namespace {

Purpose purpose_of(const RunSpec& job) { return job.writes_tours() ? Purpose::list : Purpose::count; }
int slices_of(const RunSpec& job) { return std::max(1, job.slices); }

search::SearchContext context_of(const RunSpec& job) {
  return search::SearchContext(job.problem, job.seed, active_isa(), try_quickly);
}

struct SearchTurn : Quantum {
  explicit SearchTurn(WorkQueue::Turn begun) : turn(std::move(begun)) {}

  void run() override {
    turn.run();
    bundles = std::move(turn.bundles);
  }

  WorkQueue::Turn turn;
};

}  // namespace

SearchSource::SearchSource(const RunSpec& job, const Control& control)
    : purpose_(purpose_of(job)),
      slices_(1),
      context_(context_of(job)),
      plan_(make_plan(context_, purpose_, job.depth, slices_, control)),
      work_queue_(context_, plan_, purpose_) {}

SearchSource::SearchSource(const RunFolder& run)
    : purpose_(purpose_of(run.job())),
      slices_(slices_of(run.job())),
      context_(context_of(run.job())),
      plan_(Plan::load(run.plan(), context_.problem.board)),
      work_queue_(context_, plan_, purpose_, {run.checkpoint().slice, slices_}) {}

std::function<RunFolder::SavedPlan()> SearchSource::plan_maker(const RunSpec& job, const Control& control) {
  return [job, &control] {
    const Plan plan =
        make_plan(search::SearchContext(job.problem, job.seed), purpose_of(job), job.depth, slices_of(job), control);
    return RunFolder::SavedPlan{plan.save(), plan.depth};
  };
}

std::unique_ptr<Quantum> SearchSource::begin_quantum() {
  auto turn = work_queue_.begin_quantum();
  return turn ? std::make_unique<SearchTurn>(std::move(*turn)) : nullptr;
}

void SearchSource::finish_quantum(Quantum& turn) { work_queue_.finish_quantum(static_cast<SearchTurn&>(turn).turn); }

double SearchSource::share_done() const {
  constexpr double kNearlyDone = 0.99;  // the estimate may be low
  if (expected_tours_ <= 0 || exhausted()) return work_queue_.share_of_prefixes();
  return std::min(kNearlyDone, static_cast<double>(work_queue_.tours()) / expected_tours_);
}

}  // namespace ktour
