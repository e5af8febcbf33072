#pragma once

#include <optional>

#include "frontier/frontier.hpp"
#include "run/manifest.hpp"

namespace ktour {

// The plan for a frontier count, or nothing if search is faster. Throws ResourceError, with an estimate and the
// options that would go ahead anyway, if both are out of reach.
std::optional<FrontierCount> choose_faster_method(const RunSpec& job, bool memory_was_given, const Control& control);

// The plan for the job's frontier count.
FrontierCount plan_frontier(const RunSpec& job, const Control& control, bool second_order = false);

inline bool is_by_start(const RunSpec& job) { return job.options.contains("by-start"); }

// "about 3 min and 1.2 GB".
std::string in_words(const FrontierForecast& forecast);

// A quick estimate of the problem's tours, for progress and warnings; nothing if it is unreliable.
std::optional<double> rough_count(const Problem& problem, const Control& control);

}  // namespace ktour
