// Questions about the statistics of tours. A statistic is given by its name, such as "crossings" or "turns:90".
#pragma once

#include <map>

#include "ktour/batches.hpp"

namespace ktour {

struct CountsByValue {
  std::map<std::int64_t, std::uint64_t> tours;  // only the values that occur
  std::vector<int> least, greatest;             // a tour with the first value, and one with the last
};

CountsByValue count_by(const ProblemSpec& problem, const std::string& statistic, const Settings& settings = {});

struct BestAnswer : Answer {
  std::int64_t value = 0;
  bool proved = true;  // false if the call was stopped after it had found a tour. Before that, it throws Stopped
};

BestAnswer minimize(const ProblemSpec& problem, const std::string& statistic, const Settings& settings = {});
BestAnswer maximize(const ProblemSpec& problem, const std::string& statistic, const Settings& settings = {});

// The value of each tour. Throws InputError for a row that is no tour of the board, or does not close if the problem
// is closed. The problem's other conditions are not tested.
std::vector<std::int64_t> statistic_of(const TourArray& tours, const ProblemSpec& problem, const std::string& statistic,
                                       const Settings& settings = {});

}  // namespace ktour
