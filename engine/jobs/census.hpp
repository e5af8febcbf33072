// The jobs that ask about the statistics of tours: a census, a count with conditions, and the best tour.
#pragma once

#include "census/survey.hpp"
#include "jobs/count.hpp"
#include "jobs/solve.hpp"
#include "run/inspect.hpp"

namespace ktour {

// The key of a census's statistic in RunSpec::options.
inline constexpr const char* kByOption = "by";

Question question_of(const RunSpec& spec);
inline bool scores_tours(const RunSpec& spec) { return question_of(spec).statistic || !spec.problem.where.empty(); }

// The method for a question, which is the one asked for if there is one. It looks at no clock, so slices agree.
Method method_for(const Problem& problem, const Question& question, Method asked, const Control& control);

// For a count that has `by` or `where`.
CountResult count_by_scores(const CountJob& job, const Control& control);
JobForecast forecast_by_scores(const CountJob& job, const Control& control);

// Throws ResourceError if the frontier method, where it takes little of the `seconds` that a census of all the tours
// took, has another total. Returns whether it was asked.
bool check_total(const Problem& problem, const mpz_class& tours, double seconds, const Control& control);

// Whether the problem has so few tours that all are soon scored, and none meets its `where`.
bool has_no_tour_that_meets(const Problem& problem, const Control& control);

// For a job that has `extreme` or `where`.
Solution solve_by_scores(const SolveJob& job, const Control& control);

}  // namespace ktour
