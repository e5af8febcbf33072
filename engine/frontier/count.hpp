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

namespace ktour {

// Why the frontier method cannot count the problem at any cost, if it cannot.
std::optional<std::string> why_no_frontier(const Problem& problem);

struct FrontierOptions {
  bool by_start = false;      // count from each square, for a problem that has no start and keeps directions apart
  bool second_order = false;  // another order of the edges, which shares no table with the first
  std::optional<Isa> isa;     // active_isa() unless given
  std::uint64_t memory = UINT64_MAX;  // the cap to plan for
};

// A guess, usually right within a factor of three.
struct FrontierForecast {
  double seconds = 0;  // on one thread
  double bytes = 0, bytes_in_one_pass = 0;
  double states = 0;  // in the largest table
  double passes = 1;
  bool fits = true;  // if not, `bytes` is the least that any number of passes needs
};

struct FrontierResult {
  mpz_class count;
  std::vector<mpz_class> by_start;  // for each cell, if asked for
  std::string order;                // in words; empty if the answer was plain
  std::uint64_t states = 0;         // in all tables together
  std::uint64_t most_states = 0;    // in the largest
  std::uint64_t passes = 0;
};

// A count that can pause, be saved, and carry on in another process with other threads and another memory cap.
class FrontierCount {
 public:
  using Write = std::function<void(std::span<const char>)>;
  using Read = std::function<void(std::span<char>)>;  // fills the span or throws

  // Makes the plan, in milliseconds. Throws InputError with why_no_frontier's reason, or ResourceError for a board that
  // is far too wide.
  explicit FrontierCount(const Problem& problem, FrontierOptions options = {});
  FrontierCount(FrontierCount&&) noexcept;
  FrontierCount& operator=(FrontierCount&&) noexcept;
  ~FrontierCount();

  // Under this cap on the whole process.
  FrontierForecast forecast(std::uint64_t memory) const;

  // Works for about this long, and returns whether the count is complete. Throws Stopped, after which it may still be
  // saved or carried on, and ResourceError if the states do not fit under the cap.
  bool work(const Control& control, double seconds = std::numeric_limits<double>::infinity());

  bool complete() const;
  double share_done() const;
  const FrontierResult& result() const;  // its count is whole only once the work is complete

  void save(const Write& write) const;
  // In place of any work so far, from a count of the same problem and by_start. It returns false, having read only a
  // part and changed nothing, if the bytes are another version's that it cannot use.
  bool restore(const Read& read, const Control& control);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ktour
