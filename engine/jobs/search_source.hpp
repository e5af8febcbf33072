#pragma once

#include "board/board.hpp"
#include "run/run_folder.hpp"
#include "search/search.hpp"

namespace ktour {

// The search, as a source of tours or of their count.
class SearchSource : public TourSource {
 public:
  // Makes its own plan.
  SearchSource(const RunSpec& job, const Control& control);
  // Follows the plan of a run that was opened with plan_maker.
  explicit SearchSource(const RunFolder& run);

  static std::function<RunFolder::SavedPlan()> plan_maker(const RunSpec& job, const Control& control);

  // An estimate of the whole problem's tours makes share_done() smooth.
  void expect(double tours) { expected_tours_ = tours / slices_; }

  const Plan& plan() const { return plan_; }
  const WorkQueue& work_queue() const { return work_queue_; }

  std::unique_ptr<Quantum> begin_quantum() override;
  void finish_quantum(Quantum& turn) override;
  bool exhausted() const override { return work_queue_.exhausted(); }
  double share_done() const override;
  std::uint64_t tours_counted() const override { return purpose_ == Purpose::count ? work_queue_.tours() : 0; }
  std::string save() const override { return work_queue_.save(); }
  void load(std::string_view bytes) override { work_queue_.load(bytes); }

 private:
  Purpose purpose_;
  int slices_;
  search::SearchContext context_;
  Plan plan_;
  WorkQueue work_queue_;
  double expected_tours_ = 0;
};

}  // namespace ktour
