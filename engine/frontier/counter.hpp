// Counts one term: runs passes until none is left. One that would not fit, or turns out not to, is split.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "frontier/count.hpp"
#include "frontier/pass.hpp"
#include "frontier/slices.hpp"

namespace ktour::frontier {

// From 0 to 1 even if a forecast gave NaN, which a checkpoint could not keep.
inline double as_share(double forecast) { return forecast > 0 ? std::min(forecast, 1.0) : 0; }

// The forecast for a term's work within `budget` bytes. It also sets each subproblem's share of the time.
FrontierForecast forecast_of(const HubGraph& graph, TermWork& work, double budget);

// FrontierCount documents the members of the same names.
class TermCounter {
 public:
  TermCounter(HubGraph graph, TermWork work, Isa isa);

  bool work(const Control& control, double seconds);
  bool complete() const { return pending_.empty(); }
  double share_done() const;
  const FrontierResult& result() const { return result_; }

  void save(const WriteBytes& write) const;
  void restore(const ReadBytes& read, const Control& control);

 private:
  // Fixes the budget on the first call. Throws ResourceError if it is far too small.
  void open_workspace(const Control& control);
  void begin_pass(PassState done_so_far);
  void finish_pass();
  double forecast_bytes() const;
  void split_to_fit();
  void split_next();
  void recover_from_overflow(const Control& control);
  [[noreturn]] void refuse(const Control& control, double budget, double least_bytes) const;

  HubGraph graph_;
  Isa isa_;
  SweepPlan plan_;
  std::vector<Subproblem> pending_;  // the current one last
  std::size_t pieces_;               // the subproblems that it was given, before any split
  Portions portions_;                // of the current one
  FrontierResult result_;
  double share_of_pass_ = 0;
  double bytes_per_forecast_ = kUsualBytesPerForecast;  // real bytes for each forecast one, in the passes so far
  std::optional<PassWorkspace> workspace_;
  std::optional<Pass> pass_;
};

}  // namespace ktour::frontier

struct ktour::FrontierCount::PlannedTerm {
  frontier::Term term;
  std::optional<frontier::TermWork> work;  // a count by start plans each term only when its turn comes
  double share = 1;                        // of the whole count's time
};
