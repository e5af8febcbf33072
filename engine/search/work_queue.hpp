// The order of the search. Cursors stand in a queue; each takes a turn and goes to the back, and a finished one makes
// room for the plan's next prefix. Turns may run in any order and at once, but they are finished in the order in
// which they began, so the order of the tours depends on the plan alone.
#pragma once

#include <deque>

#include "search/plan.hpp"

namespace ktour {

// Share `number` of `of`, from 1.
struct Slice {
  int number = 1, of = 1;
};

// Not thread-safe, but that its turns are independent of it and of each other.
class WorkQueue {
 public:
  class Turn {
   public:
    void run();

    std::vector<TourBundle> bundles;  // with their images

   private:
    friend class WorkQueue;
    Turn(const WorkQueue& work_queue, const search::Cursor& before, search::Ration ration)
        : work_queue_(&work_queue), before_(&before), ration_(ration) {}

    void hold_back_images(const Tour& tour);

    const WorkQueue* work_queue_;
    const search::Cursor* before_;
    search::Ration ration_;
    search::Cursor after_;
    std::optional<search::Cursor> held_back_;  // images of its first tour, for a later turn
    unsigned images_ = 0;                      // those that it yielded
    std::uint64_t tours_ = 0, nodes_ = 0;
  };

  // The context and the plan must outlive it.
  WorkQueue(const search::SearchContext& context, const Plan& plan, Purpose purpose, Slice slice = {});

  // Nothing if every cursor is in a turn already.
  std::optional<Turn> begin_quantum();
  void finish_quantum(Turn& turn);

  bool exhausted() const { return queue_.empty(); }
  std::uint64_t tours() const { return tours_; }
  std::uint64_t nodes() const { return nodes_; }
  const std::vector<std::uint64_t>& tours_by_start() const { return tours_by_start_; }

  // A rough share of the work that is done, by prefixes finished.
  double share_of_prefixes() const;

  // As after the last finished turn.
  std::string save() const;
  // Throws ResourceError if the bytes do not fit the problem.
  void load(std::string_view bytes);

 private:
  void admit_prefixes();
  std::size_t prefixes_in_slice() const;

  const search::SearchContext& context_;
  const Plan& plan_;
  Purpose purpose_;
  Slice slice_;
  std::deque<search::Cursor> queue_;
  std::size_t begun_ = 0;                         // the cursors at the front that are in a turn
  std::size_t admitted_ = 0;                      // of the slice's prefixes
  std::uint64_t age_ = 0, age_of_next_turn_ = 0;  // see ration.hpp: by the turns finished, and by those begun
  std::uint64_t tours_ = 0, nodes_ = 0;
  std::vector<std::uint64_t> tours_by_start_;
};

}  // namespace ktour
