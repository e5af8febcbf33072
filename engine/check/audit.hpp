// Checks any number of tours together: each on its own, and all for repeats.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "check/hash_screen.hpp"
#include "check/repeats.hpp"
#include "check/tour_key.hpp"
#include "check/verifier.hpp"

namespace ktour {

// A tour that is wrong, or that repeats an earlier one.
struct Finding {
  TourPlace place;
  Fault fault;                        // if it is wrong
  std::optional<TourPlace> original;  // if it is a repeat
};

struct AuditCounts {
  static constexpr std::size_t kMostListed = 10;

  std::uint64_t tours = 0, wrong = 0, repeats = 0;
  std::uint64_t closed = 0;       // among those that are not wrong
  std::vector<Finding> findings;  // the first few, in order

  std::uint64_t valid() const { return tours - wrong - repeats; }
};

enum class RepeatCheck {
  none,
  at_end,  // finish() reports repeats. What the memory does not hold goes to a temporary file
  // As at_end, for tours that can be given again. At first only their hashes are kept, which is far cheaper.
  screened,
  at_once,  // add() reports them. For one thread, and as many tours as the memory holds
};

class Audit {
 public:
  // What one thread has gathered.
  class ThreadAccumulator {
   public:
    explicit ThreadAccumulator(Audit& audit) : audit_(audit) {}

    // `number` counts from 1, and differs for each tour of the audit.
    std::optional<Finding> add(const ReadTour& tour, std::uint64_t number);
    // Adds the tours that the reader has ready in bulk, if the verifier takes them so, and returns how many. Their
    // numbers follow `number`, and end at `last`.
    std::uint64_t add_in_bulk(TourReader& reader, std::uint64_t number, std::uint64_t last = UINT64_MAX);

   private:
    friend class Audit;
    Finding note(Finding finding);
    void add_rows(const ByteRows& rows, std::uint64_t first_number);
    bool needs_key(std::uint64_t hash);
    KeyWords key_of(const ReadTour& tour);
    std::optional<Finding> add_key(const ReadTour& tour, TourPlace place);

    Audit& audit_;
    AuditCounts counts_;
    std::optional<TourKey> key_;  // made for the first valid tour, since a wrong one may claim a huge board
    RepeatFinder::KeyBuffers buffers_;
    HashScreen::HashBuffers hashes_;
    ReadTour row_;
  };

  // The search for repeats takes about `memory` bytes, on the threads of the caller's arena.
  Audit(Problem problem, RepeatCheck repeats, std::uint64_t memory, Isa isa = active_isa());

  const Verifier& verifier() const { return verifier_; }

  // The calling thread's.
  ThreadAccumulator& accumulator() { return accumulators_.local(); }

  // As HashScreen::fit, where the tours are screened.
  std::size_t fit_to_disk(std::uint64_t tours, std::uint64_t bytes) { return screen_ ? screen_->fit(tours, bytes) : 1; }

  // Call it once all tours are added. If it returns true, it has forgotten them: add them again, and ask once more.
  // That happens for each further round of the screen, and then once if some hashes were equal, to compare those tours
  // whole.
  bool needs_another_pass(const Control& control);

  AuditCounts finish(const Control& control);

 private:
  Verifier verifier_;
  std::uint64_t memory_;
  std::optional<HashScreen> screen_;
  std::optional<RepeatFinder> finder_;  // for RepeatCheck::at_end, and for what the screen suspects
  std::optional<KeySet> seen_;          // for RepeatCheck::at_once
  std::size_t most_seen_;
  tbb::enumerable_thread_specific<ThreadAccumulator> accumulators_;
};

}  // namespace ktour
