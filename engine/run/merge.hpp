#pragma once

#include "board/census.hpp"
#include "run/inspect.hpp"

namespace ktour {

// A slice of a count of classes may have a fraction of a class beyond its tours. Its checkpoint keeps that as a fact.
inline constexpr const char* kFractionFact = "fraction";
mpq_class fraction_of(const Checkpoint& checkpoint);

// A count that scores its tours keeps its census so far as a fact too. For any other run it is empty.
inline constexpr const char* kCensusFact = "census";
Census census_of(const Checkpoint& checkpoint);

// The tours of all slices so far, with their fractions.
mpq_class exact_tours(const RunView& run);

// The name of each check that a count has passed, and what it found.
using CountChecks = std::vector<std::pair<std::string, std::string>>;

struct SlicePart {
  int slice = 1;
  mpz_class tours;
  mpq_class fraction;
  double seconds = 0;
};

struct MergeResult {
  Problem problem;
  std::size_t slices = 1;
  mpz_class tours;
  std::vector<mpz_class> by_start;
  std::vector<int> rerun;                   // the slices that are missing, unfinished or damaged
  std::vector<int> damaged;                 // those of them that have to start afresh
  std::vector<std::string> faults;          // what rerunning alone does not mend
  std::optional<std::uint64_t> next_limit;  // if some slices ran dry before the limit, and others have more
  std::vector<SlicePart> parts;             // of the slices that are complete
  Census census;                            // of those too
  std::optional<Statistic> by;
  bool is_total_checked = false;  // by the frontier method
  CountChecks checks;

  bool whole() const { return rerun.empty() && faults.empty() && !next_limit; }
};

// Checks that every slice is there, whole and once, and makes _SUCCESS say so. It takes _SUCCESS away only on
// proof: neither an absent shard nor an error in reading is one.
MergeResult merge_run(const RunView& run, bool shards_may_be_elsewhere);

// "3,7-9", as `sbatch --array` takes it.
std::string as_ranges(const std::vector<int>& numbers);

}  // namespace ktour
