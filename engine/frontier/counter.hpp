// The count of one problem: its plan, and passes until none is left. A pass that runs out of room is split.
#pragma once

#include <optional>
#include <vector>

#include "frontier/count.hpp"
#include "frontier/pass.hpp"
#include "frontier/portions.hpp"

namespace ktour::frontier {

// Its members do what FrontierCount's of the same names do.
class Counter {
 public:
  Counter(const Problem& problem, const FrontierOptions& options);

  FrontierForecast forecast(std::uint64_t memory) const;
  bool work(const Control& control, double seconds);
  double share_done() const;
  const FrontierResult& result() const { return result_; }

  void save(const FrontierCount::Write& write) const;
  void restore(const FrontierCount::Read& read, const Control& control);

 private:
  double bytes_in_one_pass() const;
  // Sets the memory aside, unless that is done.
  void open_workshop(const Control& control);
  void begin_pass(PassState done_so_far);
  void finish_pass();
  void split_pass(const Control& control);
  [[noreturn]] void refuse(std::uint64_t cap, double budget, double least_bytes) const;

  Graph graph_;
  Isa isa_;
  Plan plan_;
  std::vector<Portion> pending_;  // the current one last
  FrontierResult result_;
  double share_of_pass_ = 0;
  std::optional<Workshop> workshop_;
  std::optional<Pass> pass_;
};

}  // namespace ktour::frontier
