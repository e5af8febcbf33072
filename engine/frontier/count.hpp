// Exact counts by the frontier method.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "board/board.hpp"
#include "frontier/ledger.hpp"

namespace ktour {

namespace frontier {
class HubGraph;
class TermCounter;
}  // namespace frontier

using WriteBytes = std::function<void(std::span<const char>)>;

struct FrontierOptions {
  bool by_start = false;      // count from each square, for a problem that has no start and keeps directions apart
  bool second_order = false;  // another order of the edges, which shares no table with the first
  std::optional<Isa> isa;     // active_isa() unless given
  std::uint64_t memory = UINT64_MAX;  // the cap to plan for
  std::uint64_t host_bytes = 0;       // as in Control
  int slice = 1, slices = 0;          // K of N; N is 0 if the count is not sliced
  std::string deal;                   // what deal() gave when the first slice began, if one has
};

// A guess, usually right within a factor of two.
struct FrontierForecast {
  double seconds = 0;  // on one thread
  double bytes = 0;
  double states = 0;  // in the largest table
  bool fits = true;   // if not, `bytes` is the least that it needs

  // Makes this the forecast for its own work followed by `next`.
  FrontierForecast& operator+=(const FrontierForecast& next);
};

struct FrontierResult {
  mpz_class count;
  std::vector<mpz_class> by_start;  // for each cell, if asked for
  std::string order;                // in words; empty if the count needed no sweep
  std::uint64_t states = 0;         // in all tables together
  std::uint64_t most_states = 0;    // in the largest
  std::uint64_t passes = 0;
  std::uint64_t pieces = 0;  // that are counted whole, as the ledger numbers them
  // A slice's part of a count of classes need not be whole: it is count + remainder / divisor.
  int remainder = 0, divisor = 1;
};

// A count that can pause, be saved, and carry on in another process with other threads and another memory cap.
class FrontierCount {
 public:
  // Makes the plan, in a small share of the count's time. Throws InputError with why_no_frontier's reason, or
  // ResourceError for a board that is far too wide.
  explicit FrontierCount(const Problem& problem, FrontierOptions options = {});
  FrontierCount(FrontierCount&&) noexcept;
  FrontierCount& operator=(FrontierCount&&) noexcept;
  ~FrontierCount();

  // Which subtrees each slice counts, as text. Slices add up if they follow the same deal.
  const std::string& deal() const { return options_.deal; }

  // For the terms that are left, under this cap on the memory in use. It does not depend on the number of threads.
  FrontierForecast forecast(std::uint64_t memory) const;

  // Works for about this long, or to the nearest end of a pass, and returns whether the count is complete. Throws
  // ResourceError if the states do not fit under the cap, or Stopped, after which the count can still be saved or
  // carried on.
  bool work(const Control& control, double seconds = std::numeric_limits<double>::infinity());

  bool complete() const { return !counter_; }
  double share_done() const;
  FrontierResult result() const;  // partial until the count is complete

  void save(const WriteBytes& write) const;
  // Replaces any work so far with that of a saved count of the same problem and by_start. Unless that can be built on,
  // it stops reading and changes nothing.
  enum class Restored { all, other_layout, skipped_pieces };
  Restored restore(const ReadBytes& read, const Control& control);

 private:
  struct PlannedTerm;

  double budget_under(std::uint64_t memory) const;
  void plan(PlannedTerm& planned, const frontier::HubGraph& graph) const;
  void set_shares();
  void open_counter();
  void begin_term();
  void finish_term();

  FrontierOptions options_;
  std::optional<FrontierLedger> ledger_;  // there once the deal is
  std::vector<PlannedTerm> terms_;        // they are counted one after another
  std::size_t terms_done_ = 0;
  std::unique_ptr<frontier::TermCounter> counter_;  // of the next term; null once all are done
  FrontierResult result_;                           // of the terms that are done, not yet divided by divisor_
  int divisor_ = 1;
};

}  // namespace ktour
