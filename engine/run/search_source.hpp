#pragma once

#include "run/run_folder.hpp"
#include "run/source.hpp"
#include "search/search.hpp"

namespace ktour {

// The search, as a source of tours or of their count.
class SearchSource : public TourSource {
 public:
  // Makes its own plan.
  SearchSource(const Job& job, const Control& control);
  // Follows the plan of a run that was opened with plan_maker.
  explicit SearchSource(const RunFolder& run);

  static std::function<RunFolder::SavedPlan()> plan_maker(const Job& job, const Control& control);

  // An estimate of the whole problem's tours makes share_done() smooth.
  void expect(double tours) { expected_tours_ = tours / slices_; }

  const Plan& plan() const { return plan_; }
  const Rota& rota() const { return rota_; }

  std::unique_ptr<Turn> begin_turn() override;
  void finish_turn(Turn& turn) override;
  bool exhausted() const override { return rota_.exhausted(); }
  double share_done() const override;
  std::uint64_t tours_counted() const override { return purpose_ == Purpose::count ? rota_.tours() : 0; }
  std::string save() const override { return rota_.save(); }
  void load(std::string_view bytes) override { rota_.load(bytes); }

 private:
  Purpose purpose_;
  int slices_;
  search::Terrain terrain_;
  Plan plan_;
  Rota rota_;
  double expected_tours_ = 0;
};

}  // namespace ktour
