#pragma once

#include <gmpxx.h>

#include <map>

#include "board/census.hpp"
#include "jobs/forecast.hpp"
#include "jobs/job.hpp"
#include "run/merge.hpp"

namespace ktour {

struct CountJob {
  Problem problem;
  std::uint64_t seed = 0;
  Storage storage;
  Method method = Method::automatic;
  std::optional<int> depth;
  bool by_start = false, cross_check = false;
  std::optional<Statistic> by = {};

  bool scores_tours() const { return by || !problem.where.empty(); }
};

struct CountResult {
  mpz_class tours;
  std::vector<mpz_class> by_start;  // for each cell, if asked for
  Method method = Method::search;
  std::string way;                            // the method in full: "the frontier method, row by row"
  std::map<std::string, std::uint64_t> work;  // what it took, by name
  std::string checked_by;                     // the way of a second count that agreed
  mpq_class fraction;                         // below 1: what a slice of a count of classes has beyond `tours`
  std::optional<Census> census = {};
  bool is_total_checked = false;  // of a census, by the frontier method
  CountChecks checks;
};

CountResult run_job(const CountJob& job, const Control& control);

// What run_job would take. It makes no folder.
JobForecast dry_run(const CountJob& job, const Control& control);

// What a count stands for: the problem and its convention, which for counts by start is that of a pinned start.
std::string describe_count(const Problem& problem, const Storage& storage, bool by_start);

}  // namespace ktour
