#pragma once

#include <cmath>

#include "jobs/job.hpp"

namespace ktour {

// Some counting that a tour's number needs would take too long.
class SlowNumbering : public ResourceError {
 public:
  SlowNumbering(double wall_seconds, double more_bytes)
      : ResourceError(fmt::format("counting the tours that come before this one would take {}. Tours nearer to the "
                                  "first are quicker, and `sample` draws from all",
                                  std::isfinite(wall_seconds)
                                      ? fmt::format("at least {} here ({})", in_time(wall_seconds), resource_words())
                                      : "far more than ‹memory› allows")),
        seconds(wall_seconds),
        bytes(more_bytes) {}

  double seconds, bytes;
};

// How long one piece of that counting may take, on the pool's threads.
struct Patience {
  double seconds = 3600;

  // These take the seconds of one thread.
  bool allows(double work) const { return on_all_threads(work) <= seconds; }
  // Throws SlowNumbering, or else says what it will take, if that is long.
  void require(double work, double bytes, const Control& control) const {
    constexpr double kWorthSaying = 3;
    const double wait = on_all_threads(work);
    if (!allows(work)) throw SlowNumbering(wait, bytes);
    if (wait > kWorthSaying) control.say(Level::note, "counting tours to number them: about {}", in_time(wait));
  }
};

}  // namespace ktour
