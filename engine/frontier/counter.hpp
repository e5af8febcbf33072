// Counts one problem: makes a plan, and runs passes until none is left. A pass that runs out of memory is split.
#pragma once

#include <optional>
#include <vector>

#include "frontier/count.hpp"
#include "frontier/pass.hpp"
#include "frontier/subproblems.hpp"

namespace ktour::frontier {

// FrontierCount documents the members of the same names.
class ProblemCounter {
 public:
  ProblemCounter(const Problem& problem, const FrontierOptions& options);

  FrontierForecast forecast(const Control& cap) const;
  bool work(const Control& control, double seconds);
  double share_done() const;
  const FrontierResult& result() const { return result_; }

  void save(const WriteBytes& write) const;
  void restore(const ReadBytes& read, const Control& control);

 private:
  double bytes_in_one_pass() const;
  // Fixes the budget on the first call. Throws ResourceError if it is far too small.
  void open_workspace(const Control& control);
  void begin_pass(PassState done_so_far);
  void finish_pass();
  void split_pass(const Control& control);
  [[noreturn]] void refuse(const Control& control, double budget, double least_bytes) const;

  HubGraph graph_;
  Isa isa_;
  SweepPlan plan_;
  std::vector<Subproblem> pending_;  // the current one last
  FrontierResult result_;
  double share_of_pass_ = 0;
  std::optional<PassWorkspace> workspace_;
  std::optional<Pass> pass_;
};

}  // namespace ktour::frontier
