#pragma once

#include <algorithm>

#include "frontier/frontier.hpp"

namespace ktour {

inline FrontierResult count_by_frontier(const Problem& problem, const Control& control = {},
                                        FrontierOptions options = {}) {
  options.memory = std::min(options.memory, control.memory);
  options.host_bytes = control.host_bytes;
  FrontierCount count(problem, options);
  count.work(control);
  return count.result();
}

}  // namespace ktour
