// Checks any number of tours together: each on its own, and all for repeats.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/base.hpp"
#include "check/place.hpp"
#include "check/verifier.hpp"

namespace ktour {

struct Finding {
  TourPlace place;
  Fault fault;                        // of the tour itself; or else
  std::optional<TourPlace> original;  // it repeats this one
};

struct Tally {
  static constexpr std::size_t kMostListed = 10;

  std::uint64_t tours = 0, wrong = 0, repeats = 0;
  std::uint64_t closed = 0;       // among those that are not wrong
  std::vector<Finding> findings;  // the first few, in order

  std::uint64_t valid() const { return tours - wrong - repeats; }
};

enum class RepeatCheck {
  none,
  at_end,   // in bounded memory, with a temporary file where that is not enough
  at_once,  // add() reports them: for one thread, and as many tours as the memory holds
};

class Audit {
 public:
  // One thread's share of the work.
  class Clerk {
   public:
    explicit Clerk(Audit& audit);
    ~Clerk();

    // `number` counts from 1, and differs for each tour of the audit.
    std::optional<Finding> add(const ReadTour& tour, std::uint64_t number);

   private:
    friend class Audit;
    struct Desk;
    Audit& audit_;
    std::unique_ptr<Desk> desk_;
  };

  Audit(Problem problem, RepeatCheck repeats, const Control& control);
  ~Audit();

  const Verifier& verifier() const { return verifier_; }

  // The calling thread's.
  Clerk& clerk();

  Tally finish();

 private:
  struct Shared;
  Verifier verifier_;
  std::unique_ptr<Shared> shared_;
};

}  // namespace ktour
