// One question about many problems: a prefix, a graph or a length each. The answers are given in order, one at a time.
// An error in one comes after the answers to those before it.
#pragma once

#include "import/bytes.hpp"
#include "jobs/count.hpp"
#include "jobs/given_problem.hpp"
#include "jobs/solve.hpp"

namespace ktour {

struct SeriesItem {
  std::function<std::optional<Problem>()> pose;  // on any thread; nothing if it plainly has no tour
  std::size_t line = 0;                          // for messages
};

struct ProblemSeries {
  std::string_view option;                                        // that asked for it
  std::function<std::vector<SeriesItem>(std::size_t most)> next;  // none at the end
  std::optional<std::size_t> size;
};

// A prefix that is no path, or that contradicts the problem's pins, has no tour. Both arguments must outlive the
// series.
ProblemSeries prefix_series(const Problem& problem, std::span<const Tour> prefixes);

// Each graph under the given conditions. One that lacks a required move has no tour.
ProblemSeries graph_series(const GivenProblem& given, ByteSource source, const Control& control);

// In these jobs the problem of `each` is not used.
struct SolveSeriesJob {
  SolveJob each;
  ProblemSeries series;
  std::function<void(const Board&, const Tour&)> answer;  // the tour is empty where there is none
};

struct CountSeriesJob {
  CountJob each;
  ProblemSeries series;
  std::function<void(const mpz_class&)> answer;
};

// A count for each length of the range that `boards` has, by rising length.
struct CountRangeJob {
  CountJob each;
  GivenProblem boards;
  std::function<void(int length, const mpz_class&)> answer;
};

// Throws InputError for an option that is only for a single count.
void require_fit_for_many(const CountJob& each, std::string_view many);

void run_job(const CountRangeJob& job, const Control& control);
void run_job(const SolveSeriesJob& job, const Control& control);
void run_job(const CountSeriesJob& job, const Control& control);

}  // namespace ktour
