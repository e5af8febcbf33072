// A look at a run's folder. It changes nothing, and is safe while the run is going.
#pragma once

#include "run/journal.hpp"
#include "run/run_folder.hpp"

namespace ktour {

enum class RunState { running, stopped, complete };
std::string_view name_of(RunState state);

struct SliceView {
  int number = 1;
  RunPaths paths;
  RunState state = RunState::stopped;    // against the run's highest limit
  std::optional<Checkpoint> checkpoint;  // none if the slice has not begun, or is damaged
  std::string damage;                    // a message that names the file, or empty
  bool skipped_work = false;             // it was called complete without all its work, so it has to start again
};

struct RunView {
  RunPaths paths;
  Manifest manifest;
  std::uint64_t limit = kNoLimit;  // the highest that any slice was given
  std::vector<SliceView> slices;   // one, if the run is not sliced

  RunState state() const;
  mpz_class tours() const;
};

// Throws as read_manifest does, and ResourceError if a file cannot be read.
RunView inspect_run(const fs::path& folder);

// The slice that an option names as `number` of so many. Throws InputError if the run has no such slice.
const SliceView& chosen_slice(const RunView& run, int number, std::optional<int> of = {});

struct Shard {
  fs::path file;
  Seal seal;
};

// The sealed shards of a slice, in order. Throws Damaged if its journal is.
std::vector<Shard> shards_of(const RunView& run, const SliceView& slice);

// Each of these gives a message that names a file and says what to do, or nothing if all is well.

// Whether the shard is there with its sealed length.
std::optional<std::string> check_length(const Shard& shard);
// The same, and its checksum.
std::optional<std::string> check_contents(const RunSpec& spec, const Shard& shard, const Control& control);
// Whether something has the name of a slice or a shard without being one of the run's, as a second copy would.
std::optional<std::string> check_strays(const RunView& run);
// The same within one slice.
std::optional<std::string> check_strays(const RunView& run, const SliceView& slice);

}  // namespace ktour
