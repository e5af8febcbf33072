// The jobs on a run that has begun.
#pragma once

#include "jobs/count.hpp"
#include "ktour/runs.hpp"
#include "run/merge.hpp"

namespace ktour {

// inspect_run, with each complete slice of a frontier count held against the ledger. One that left work out has not
// begun.
RunView audit_run(const std::filesystem::path& folder);
inline constexpr const char* kSkippedWork = "the saved count left some of its work out";

struct ResumeJob {
  Storage storage;  // without a slice, the unfinished ones run one after another
  std::optional<std::uint64_t> limit;
};

struct ResumeResult {
  bool has_no_tour_to_sample = false;
  std::optional<std::pair<CountJob, CountResult>> count;  // of an unsliced count, or of the slice that was named
};

ResumeResult run_job(const ResumeJob& job, const Control& control);

RunStatus status_of(const std::filesystem::path& folder);

struct MergeJob {
  std::filesystem::path folder;
  bool shards_moved = false, cross_check = false;
};

MergeResult run_job(const MergeJob& job, const Control& control);

}  // namespace ktour
