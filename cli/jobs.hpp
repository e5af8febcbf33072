// What enumerate, count and sample share: from options to a job and its folder, and what is said around it.
#pragma once

#include "cli/commands.hpp"
#include "jobs/jobs.hpp"

namespace ktour::cli {

// Throws InputError for options that do not go together, or a board that is too large.
// Options that are the command's own, and that `resume` must repeat, go into job.options afterwards.
RunSpec job_from(std::string_view command, const Options& options);

// Whether the board is too large to search, but a reason shows that it has no tour. It says so.
bool answers_at_once(const Options& options);

// For options with --out.
RunFolder::Request request_for(const RunSpec& job, const Options& options);

// The search for a job. With --out it opens `run`.
std::unique_ptr<SearchSource> open_search(const RunSpec& job, const Options& options, const Control& control,
                                          std::optional<RunFolder>& run);

// "slice 3 of 16 of ", or nothing.
std::string slice_words(const Options& options);
// "2 threads, avx2".
std::string resource_words();

// Says how many bytes the tours will take, and warns if they will not fit. `about` marks an estimate.
void announce_bytes(const RunSpec& job, const Options& options, const RunFolder* run, double tours, bool about);

// Writes the source's tours to the run, or to stdout if there is none, and says how many there were.
std::uint64_t write_tours(const RunSpec& job, const Options& options, RunFolder* run, TourSource& source,
                          const Control& control);

// Says why a problem has no tour, once it is known to have none.
void explain_no_tours(const Problem& problem);

// A number for each square, laid out as the board.
std::string grid_of_counts(const Board& board, const std::vector<mpz_class>& counts);

}  // namespace ktour::cli
