// What enumerate, count and sample share: from a job to its record and its folder.
#pragma once

#include "jobs/job.hpp"
#include "jobs/search_source.hpp"
#include "run/run.hpp"

namespace ktour {

// The keys of RunSpec::options, beside those of sample_source.hpp.
inline constexpr const char *kMethodOption = "method", *kByStartOption = "by-start", *kCrossCheckOption = "cross-check";
inline constexpr const char* kSkipOption = "skip";

// Throws InputError for storage options that do not go together, or a board that is too large.
RunSpec spec_for(std::string command, const Problem& problem, std::uint64_t seed, const Storage& storage);

// Slice 1 of 1 if the job is not sliced. The storage must have passed spec_for.
inline Slice slice_of(const Storage& storage) {
  return storage.slice ? Slice{storage.slice->number, storage.slice->of.value()} : Slice();
}

// The method that a run was begun with.
Method method_of(const RunSpec& spec);

// Whether the board is too large to search, but a simple reason shows that it has no tour. It says so.
bool is_ruled_out_at_once(const Problem& problem, const Storage& storage, const Control& control);
// Whether the solver or a narrow frontier count proves that there is no tour, in about a second. A method that would
// have to try everything asks this first. Nearly always, one quick walk finds a tour and settles it. False if stopped.
bool is_proved_to_have_no_tour(const Problem& problem, const Control& control);
void say_why_no_tour(const Problem& problem, const Control& control);

inline constexpr double kUsualCheckpointSeconds = 10;

// For a dry run, which opens nothing: throws as open_folder would if the folder holds another job.
void require_same_job(const RunSpec& spec, const Storage& storage);

// Null if the job has no folder.
std::unique_ptr<RunFolder> open_folder(const RunSpec& spec, const Storage& storage, std::uint64_t limit = kNoLimit,
                                       std::function<RunFolder::SavedPlan()> make_plan = {});

struct OpenSearch {
  std::unique_ptr<RunFolder> run;
  std::unique_ptr<SearchSource> source;

  bool has_work() const { return !source->exhausted() && !(run && run->checkpoint().complete()); }
};
OpenSearch open_search(const RunSpec& spec, const Storage& storage, std::uint64_t limit, const Control& control);

// "slice 3 of 16 of closed tours of 6x6".
std::string describe(const Problem& problem, const Storage& storage);

}  // namespace ktour
