#include "jobs/search_source.hpp"

#include <algorithm>

#include "jobs/census.hpp"

namespace ktour {
namespace {

Purpose purpose_of(const RunSpec& spec) {
  return spec.writes_tours() || scores_tours(spec) ? Purpose::list : Purpose::count;
}
int slices_of(const RunSpec& spec) { return std::max(1, spec.slices); }

Plan load_plan(const RunFolder& run, const search::SearchContext& context, const Control& control) {
  const std::string bytes = run.plan();
  require_room(room_under(control), 3 * bytes.size(), "the run's plan of prefixes");
  Plan plan = Plan::load(bytes, context.problem.board);
  // The nodes of planning are not saved. They matter only where it left nothing to search.
  if (plan.size == 0) plan.nodes = make_plan(context, purpose_of(run.spec()), plan.depth, 1, control).nodes;
  return plan;
}

}  // namespace

SearchSetup::SearchSetup(const RunSpec& spec, const RunFolder* run, int slices, const Control& control)
    : oracle(control),
      context(without_scores(spec.problem), spec.seed, active_isa(), &oracle),
      prefixes(run != nullptr ? load_plan(*run, context, control)
                              : make_plan(context, purpose_of(spec), spec.depth, slices, control)) {}

SearchSource::SearchSource(const RunSpec& spec, const RunFolder* run, Slice slice, const Control& control)
    : SearchSetup(spec, run, slice.of, control),
      Scored(scores_tours(spec) ? std::make_unique<Survey>(spec.problem, question_of(spec)) : nullptr, context,
             prefixes, purpose_of(spec), slice, room_under(control)),
      slices_(slice.of) {}

SearchSource::SearchSource(const RunFolder& run, const Control& control)
    : SearchSource(run.spec(), &run, {run.checkpoint().slice, slices_of(run.spec())}, control) {}

std::function<RunFolder::SavedPlan()> SearchSource::plan_maker(const RunSpec& spec, const Control& control) {
  return [spec, &control] {
    const Plan plan = make_plan(search::SearchContext(without_scores(spec.problem), spec.seed), purpose_of(spec),
                                spec.depth, slices_of(spec), control);
    return RunFolder::SavedPlan{plan.save(), plan.depth_asked};
  };
}

double SearchSource::share_done() const {
  constexpr double kNearlyDone = 0.99;  // the estimate may be low
  if (expected_tours_ <= 0 || exhausted()) return WorkQueue::share_done();
  return std::min(kNearlyDone, static_cast<double>(tours()) / expected_tours_);
}

}  // namespace ktour
