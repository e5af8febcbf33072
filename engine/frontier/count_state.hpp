// The inside of a FrontierCount: the problems to count, one after another.
#pragma once

#include <optional>
#include <vector>

#include "frontier/counter.hpp"

namespace ktour {

struct FrontierCount::State {
  // A problem whose count is also that of its images.
  struct Part {
    Problem problem;
    std::vector<Square> starts;  // that it stands for; none if it is the whole problem
  };

  void begin_part();
  void finish_part();

  FrontierOptions options;
  std::vector<Part> parts;
  std::size_t parts_done = 0;
  std::optional<frontier::Counter> counter;  // of the next part, if there is one
  FrontierResult result;
};

}  // namespace ktour
