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
  search::Effort left() const { return most_effort_ - spent_; }

  // Throws Stopped or OutOfEffort.
  void spend(search::Effort effort) {
    control_.throw_if_stopped();
    if ((spent_ += effort) > most_effort_) throw OutOfEffort();
  }

  // Throws ResourceError unless a method that needs this much in all fits beside what is held.
  void require(std::uint64_t bytes) const { require_room(room_, held_ + bytes, "solving this"); }
  // For memory that a method keeps while others take their turns.
  void hold(std::uint64_t bytes) {
    require(bytes);
    held_ += bytes;
  }
  void release(std::uint64_t bytes) { held_ -= bytes; }

 private:
  const Control& control_;
  search::Effort spent_ = 0, most_effort_;
  std::uint64_t room_, held_ = 0;
};

}  // namespace ktour::construct
