// Counts one term: walks its tree of passes (tree.hpp) until no subtree is left.
#pragma once

#include <optional>
#include <vector>

#include "frontier/branching.hpp"
#include "frontier/count.hpp"
#include "frontier/pass.hpp"
#include "frontier/slices.hpp"

namespace ktour::frontier {

// The forecast for a term's work within `budget` bytes. It also sets each subtree's share of the time.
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
  TableRoom room() const;
  void make_room(double stage_bytes);
  void measure(const StateTable& table, const LevelForecast& forecast);

  void begin_pass();
  bool walk(const ShouldPause& should_pause);
  void choose_branch();
  void split_next(const TreeNode& node, std::size_t splitter);
  void begin_portions();
  void finish_pass();

  void drop_tables();
  void recover_from_overflow(const Control& control);
  [[noreturn]] void refuse(const Control& control, double budget, double least_bytes) const;

  HubGraph graph_;
  Isa isa_;
  SweepPlan plan_;
  std::vector<PassSubtree> pending_;  // the current one last
  std::size_t pieces_;                // the subtrees that it was given, before any split
  FrontierResult result_;
  // The most bytes that a large table has had for each that was forecast, and how many were measured.
  double worst_forecast_ = 0;
  int measured_ = 0;
  int overflows_ = 0;  // in the current pass, which then keeps no parents
  std::optional<PassTree> tree_;
  std::optional<SweepWorkspace> workspace_;

  // The branch. Each parent leads to some subtree that is still pending.
  std::vector<Pass> parents_;
  std::optional<Pass> pass_;
  Side side_ = kFar;  // of the step that is under way
  StageWork stage_;
  mpz_class sum_;  // of the pass's meeting so far

  // For progress: the shares of the current subtree that were done before this stage, and in it.
  double share_of_pass_ = 0, share_in_stage_ = 0;
  double seconds_left_ = 0;  // the forecast from this stage on; 0 until it is made
};

}  // namespace ktour::frontier

struct ktour::FrontierCount::PlannedTerm {
  frontier::Term term;
  std::optional<frontier::TermWork> work;  // a count by start plans each term only when its turn comes
  double share = 1;                        // of the whole count's time
};
