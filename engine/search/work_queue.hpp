// The order of the search. Cursors stand in a queue; each runs for a quantum and goes to the back, and a finished one
// makes room for the plan's next prefix. Quanta may run in parallel, but they are finished in the order in which they
// began, so the order of the tours depends on the plan alone.
//
// A listing has a store of patience, which effort uses up and tours refill. When it runs out, the quanta that were
// begun ahead are discarded, and the next quantum consults the oracle about the whole queue.
#pragma once

#include <deque>

#include "search/prefix_feed.hpp"
#include "search/quantum.hpp"

namespace ktour {

class WorkQueue : public TourSource {
 public:
  // The context and the plan must outlive it. A count searches smaller subtrees if `room`, in bytes, is tight.
  WorkQueue(const search::SearchContext& context, const Plan& plan, Purpose purpose, Slice slice = {},
            std::uint64_t room = UINT64_MAX);

  std::unique_ptr<Quantum> begin_quantum() override;
  void finish_quantum(Quantum& quantum) override;
  bool exhausted() const override { return queue_.empty(); }
  std::uint64_t bytes_per_quantum() const override;

  // Roughly, by the prefixes that are finished.
  double share_done() const override;
  // Roughly how far a listing is through the quanta that yield only a few tours each; 1 once it is at full speed.
  double share_of_slow_start() const;
  std::uint64_t tours_counted() const override { return purpose_ == Purpose::count ? tours_ : 0; }

  std::string save() const override;
  // Throws ResourceError if the bytes do not fit the problem.
  void load(std::string_view bytes) override;

  std::uint64_t tours() const { return tours_; }
  // The positions under the prefixes. If planning left nothing to search, those that it looked at.
  std::uint64_t nodes() const { return plan_.size == 0 ? plan_.nodes : nodes_; }
  const std::vector<std::uint64_t>& tours_by_start() const { return tours_by_start_; }

 private:
  static constexpr int kMostSetbacks = 16;

  class CursorQuantum;
  class OracleQuantum;

  void finish(CursorQuantum& quantum);
  void finish(OracleQuantum& quantum);
  void requeue(search::Cursor cursor, const search::Yield& yield);
  void spend_patience(search::Effort cost, std::uint64_t tours);
  bool is_stalled() const { return patience_ < 0; }

  const search::SearchContext& context_;
  const Plan& plan_;
  Purpose purpose_;
  const search::Oracle* oracle_;  // null for a count, which must stay independent of the other methods
  search::SubtreeLimits limits_;
  search::WorkspacePool workspaces_;

  std::deque<search::Cursor> queue_;
  search::PrefixFeed feed_;
  std::uint64_t age_ = 0;  // see budget_for
  search::Effort patience_;
  int setbacks_ = 0;  // consultations that made no progress
  std::uint64_t tours_ = 0, nodes_ = 0;
  std::vector<std::uint64_t> tours_by_start_;

  // The quanta that are begun but not finished. They are not saved.
  std::size_t begun_ = 0, to_discard_ = 0;
  std::uint64_t age_ahead_ = 0;  // what they will add to the age
};

}  // namespace ktour
