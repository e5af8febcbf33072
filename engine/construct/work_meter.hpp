#pragma once

#include <cstdint>

#include "search/search.hpp"

namespace ktour::construct {

// Ends a method when the caller stops it, or when it has used up its effort or would need too much memory.
class WorkMeter {
 public:
  struct OutOfEffort {};

  // With as much memory as the cap leaves now.
  explicit WorkMeter(const Control& control) : WorkMeter(control, INT64_MAX, room_under(control)) {}
  WorkMeter(const Control& control, search::Effort most_effort, std::uint64_t room)
      : control_(control), most_effort_(most_effort), room_(room) {}

  const Control& control() const { return control_; }
  search::Effort spent() const { return spent_; }
  bool can_afford(search::Effort effort) const { return effort <= most_effort_ - spent_; }

  // Throws Stopped or OutOfEffort.
  void spend(search::Effort effort) {
    control_.throw_if_stopped();
    if ((spent_ += effort) > most_effort_) throw OutOfEffort();
  }

  // Throws ResourceError unless a method that holds this much in all fits.
  void require(std::uint64_t bytes) const { require_room(room_, bytes, "solving this"); }

 private:
  const Control& control_;
  search::Effort spent_ = 0, most_effort_;
  std::uint64_t room_;
};

}  // namespace ktour::construct
