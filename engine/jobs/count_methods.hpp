// The parts of a count: each method, the choice between them, and the cross-check.
#pragma once

#include "frontier/frontier.hpp"
#include "jobs/count.hpp"
#include "jobs/stored_run.hpp"

namespace ktour {

// A longer count is begun only if its method is named.
inline constexpr double kMostSecondsUnasked = 3600;

// Throws InputError for a board that is too large for any method that the job allows.
void require_countable(const CountJob& job);

RunSpec spec_for(const CountJob& job, Method method);

// Plans a frontier count. It fills in the options that follow from the job and the cap.
FrontierCount plan_frontier(const CountJob& job, const Control& control, FrontierOptions options = {});

struct MethodChoice {
  Method method = Method::search;
  std::optional<FrontierCount> plan;  // of a frontier count, if the choice had to make one
  bool has_no_tour = false;           // by a proof, so that nothing is left to count
};

// Throws ResourceError, with an estimate and the options that would go ahead anyway, if both are out of reach.
MethodChoice choose_faster_method(const CountJob& job, const Control& control);

// The same refusal, where the frontier method is the only one.
[[noreturn]] void refuse_long_frontier(std::string_view what, const FrontierForecast& forecast, const Control& control);

// The count of a puzzle that has few tours, where the job leaves the method open and keeps no folder.
std::optional<CountResult> count_if_few(const CountJob& job, const Control& control);

// Of the whole search or of the job's slice, on all threads.
JobForecast forecast_search(const CountJob& job, const Control& control);
JobForecast forecast_frontier(const FrontierCount& count, const CountJob& job, const Control& control);

// "about 3 min and 1.2 GB".
std::string in_words(const FrontierForecast& forecast);

CountResult count_by_search(const CountJob& job, const Control& control);

// `count` is the plan, if one has been made. A cross-check counts in a second order too, before the folder is called
// complete.
CountResult count_by_frontier(std::optional<FrontierCount> count, const CountJob& job, const Control& control);

// Counts again without a folder: by the frontier method if that is at hand, or else by search on the turned board.
CountResult count_again(CountJob job, const Control& control);

// What count_again would take.
JobForecast forecast_again(CountJob job, const Control& control);

// Notes `second` as the check of `first`; throws ResourceError if they differ.
void require_agreement(CountResult& first, const CountResult& second, const Board& board);

// A number that the problem's symmetries prove to divide its count.
int divisor_by_symmetry(const Problem& problem);

// The checks that follow the second count. It notes and reports each that it can make, and throws ResourceError if one
// fails. The recount gets a few seconds and `more_steps`.
void check_by_other_code(CountResult& result, const CountJob& job, std::uint64_t more_steps, const Control& control);

}  // namespace ktour
