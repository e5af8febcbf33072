#pragma once

#include "census/scored.hpp"
#include "jobs/search_oracle.hpp"
#include "run/run_folder.hpp"
#include "search/search.hpp"

namespace ktour {

// What a work queue refers to. It is a base of the source so that it is built first.
struct SearchSetup {
  SearchSetup(const RunSpec& spec, const RunFolder* run, int slices, const Control& control);

  MethodOracle oracle;
  search::SearchContext context;
  Plan prefixes;
};

// The search of a job, as a source of tours or of their count, or of the answer to its survey.
class SearchSource : private SearchSetup, public Scored<WorkQueue> {
 public:
  // Makes its own plan.
  SearchSource(const RunSpec& spec, const Control& control) : SearchSource(spec, Slice(), control) {}
  // Makes the plan that a sliced run would, and takes one slice of it.
  SearchSource(const RunSpec& spec, Slice slice, const Control& control)
      : SearchSource(spec, nullptr, slice, control) {}
  // Follows the plan of a run that was opened with plan_maker.
  SearchSource(const RunFolder& run, const Control& control);

  static std::function<RunFolder::SavedPlan()> plan_maker(const RunSpec& spec, const Control& control);

  // An estimate of the whole problem's tours makes share_done() smooth.
  void expect(double tours) { expected_tours_ = tours / slices_; }
  double share_done() const override;

  const Plan& plan() const { return prefixes; }
  const WorkQueue& work_queue() const { return *this; }

 private:
  SearchSource(const RunSpec& spec, const RunFolder* run, Slice slice, const Control& control);

  int slices_;
  double expected_tours_ = 0;
};

}  // namespace ktour
