// Locking and committing, for every kind of job.
#pragma once

#include <memory>

#include "base/base.hpp"
#include "run/checkpoint.hpp"
#include "run/lease.hpp"

namespace ktour {

// A live process is writing the slice.
class RunInUse : public InputError {
 public:
  using InputError::InputError;
};

// Throws InputError if the folder holds no run, and ResourceError if its manifest is lost, damaged or too new.
Manifest read_manifest(const fs::path& folder);
bool holds_run(const fs::path& folder);

// Throws Damaged if the plan is lost or changed.
std::string read_plan(const RunPaths& run, const Manifest& manifest);

// Nothing if the slice has not begun. Throws Damaged if its checkpoint is wrong, lost or another's.
std::optional<Checkpoint> read_slice(const RunPaths& slice, const Manifest& manifest, int number);

// One slice of a run, or all of a run that is not sliced, open for writing by this process alone.
class RunFolder {
 public:
  struct SavedPlan {
    std::string bytes;
    int depth = 0;
  };

  struct Request {
    fs::path folder;
    RunSpec spec;
    int slice = 1;
    std::uint64_t limit = kNoLimit;
    double checkpoint_seconds = 10;
    std::function<SavedPlan()> make_plan;  // called only for a new run; may be empty
  };

  // Begins the run or carries it on. If it throws InputError, for another job, a lower limit or a live writer, or
  // ResourceError for damage, it has changed nothing.
  explicit RunFolder(const Request& request);

  const Manifest& manifest() const { return manifest_; }
  const RunSpec& spec() const { return manifest_.spec; }
  const RunPaths& run_paths() const { return run_; }
  const RunPaths& paths() const { return slice_; }
  std::string plan() const { return read_plan(run_, manifest_); }
  Lease& lease() { return *lease_; }

  // The last one committed, with the limit that was asked for now.
  const Checkpoint& checkpoint() const { return checkpoint_; }
  // Whether an earlier process made it.
  bool resumed() const { return resumed_; }
  // Calls `reader` if the checkpoint holds any work. A new run's holds none.
  void read_work(const WorkReader& reader) const;

  // Drops a count's checkpoint, as from the next commit.
  void start_again();
  // Call it once the folder has proved sound, before any work. It records a higher limit.
  void begin();

  double seconds_to_checkpoint() const { return commit_ended_ + interval_ - clock_.seconds(); }
  double seconds_of_last_commit() const { return commit_ended_ - commit_began_; }
  // Durable when it returns. Start from a copy of checkpoint(); the time is filled in.
  void commit(Checkpoint checkpoint, const WorkWriter& work);

  // Writes _SUCCESS if the slice is complete; else throws Stopped, saying how to go on.
  void finish();

 private:
  void read_last_checkpoint(const Request& request);

  RunPaths run_;
  Manifest manifest_;
  RunPaths slice_;
  std::unique_ptr<File> lock_;
  std::optional<Lease> lease_;
  Checkpoint checkpoint_;
  bool resumed_ = false, limit_raised_ = false;
  Stopwatch clock_;
  double interval_, commit_began_ = 0, commit_ended_ = 0;  // seconds
};

}  // namespace ktour
