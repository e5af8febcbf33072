// How many tours have each value of a statistic.
#pragma once

#include <string>

#include "board/statistic.hpp"

namespace ktour {

struct Census {
  std::map<Score, std::uint64_t> tours_by_value;  // only values that occur
  Tour least, greatest;                           // the first tour that was met with the least value, and the greatest

  bool empty() const { return tours_by_value.empty(); }
  // From the least value to the greatest. If there is none, it is a range that any value would widen.
  ScoreRange range() const;
  std::uint64_t tours() const;

  // Adds the census of tours that come after these.
  void add(const Census& later);

  // As a checkpoint keeps it.
  std::string text() const;
  static Census of_text(const std::string& text);
};

}  // namespace ktour
