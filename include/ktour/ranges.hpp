// Counts of a range of boards.
#pragma once

#include <map>

#include "ktour/ktour.hpp"

namespace ktour {

// The count for each length of `boards`, such as "5x1..60", "1..60x5" or "4..9". An index is another square on each
// board, so `problem` names none. `squares` has those options as the program reads them: {{"start", "a1"}}.
std::map<int, std::string> count_range(const ProblemSpec& problem, const std::string& boards,
                                       const std::map<std::string, std::string>& squares = {},
                                       const Settings& settings = {});

}  // namespace ktour
