// Runs in folders, which survive a kill and are shared out in slices. They are the same folders as the program's.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>

#include "ktour/ktour.hpp"

namespace ktour {

// The fields mean what the program's options of the same names do. One that a call cannot use is refused.
struct RunOptions {
  std::filesystem::path out;
  std::optional<std::uint64_t> limit = {};
  int slice = 0, slices = 0;  // K and N, or 0
  std::optional<double> checkpoint_every = {};
  std::string format = {};  // by its name; "moves" if empty
  bool zstd = false;
  std::optional<std::uint64_t> shard_size = {};
  bool distinct = false, any_start = false;  // for a sample
  bool by_start = false;                     // for a count
  std::string by = {};                       // for a count: a statistic
};

// Each begins the run or carries it on, and returns when it or its slice is complete. merge() then gives the count. If
// it is stopped, it saves the work and throws Stopped.
void enumerate_into(const ProblemSpec& problem, const RunOptions& run, const Settings& settings = {});
void count_into(const ProblemSpec& problem, const RunOptions& run, const Settings& settings = {});
// False if the problem has no tour.
bool sample_into(const ProblemSpec& problem, const RunOptions& run, const Settings& settings = {});

// The same for whatever run is in `run.out`. It takes a higher limit, a slice and checkpoint_every.
void resume(const RunOptions& run, const Settings& settings = {});

// All figures are those of the last checkpoint.
struct SliceStatus {
  int number = 1;
  std::string state;        // "not begun", "running", "stopped", "complete" or "damaged"
  std::string tours = "0";  // in decimal
  std::uint64_t bytes = 0;  // of tours
  double share_done = 0, seconds = 0;
  std::optional<std::chrono::system_clock::time_point> last_checkpoint = {};
  std::string host = {};  // of the latest writer
  int process = 0;        // its ID, or 0 if that is not known
  std::string damage = {};
};

struct RunStatus {
  std::string command, problem;
  std::string state;  // "running", "stopped" or "complete"
  std::string tours;  // in decimal
  bool sliced = false;
  std::optional<std::uint64_t> limit = {};
  std::uint64_t bytes = 0;
  double share_done = 0;
  std::optional<double> tours_per_second = {}, seconds_left = {};  // with the slices that run now, or one at a time
  std::vector<SliceStatus> slices = {};                            // one, if the run is not sliced
};

// Safe while the run is going.
RunStatus status(const std::filesystem::path& folder);

struct MergeReport {
  std::optional<std::string> count;  // in decimal, if every slice is there, whole and once
  std::vector<std::string> by_start;
  std::vector<int> rerun;
  std::vector<std::string> faults;
  std::optional<std::uint64_t> next_limit;        // if some slices ran out before the limit, and others have more
  std::map<std::int64_t, std::uint64_t> by = {};  // of a census: the tours with each value
};

// With `cross_check`, it throws ResourceError unless the total of a count passes the checks by other code.
MergeReport merge(const std::filesystem::path& folder, bool shards_moved = false, const Settings& settings = {});

}  // namespace ktour
