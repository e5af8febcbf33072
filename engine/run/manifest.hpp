#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "format/format.hpp"
#include "run/files.hpp"

namespace ktour {

// The newest that can be read. A run is written in the oldest that can hold it.
inline constexpr int kFormatVersion = 3;
inline constexpr std::uint64_t kNoLimit = UINT64_MAX;

// All that decides what a run produces, but its limit.
struct RunSpec {
  std::string command;  // "enumerate", "count" or "sample"
  Problem problem;
  std::uint64_t seed = 0;
  Format format = Format::moves;
  bool zstd = false;
  std::uint64_t shard_size = 1'000'000;
  int slices = 0;  // 0 if the run is not sliced
  std::optional<int> depth;
  std::map<std::string, std::string> options;  // any others, by name; a switch has an empty value

  bool writes_tours() const { return command != "count"; }
};

// Written once, by the first slice to come.
struct Manifest {
  RunSpec spec;
  std::uint64_t first_limit = kNoLimit;
  std::string plan_checksum;  // empty if the job has no plan
  int plan_depth = 0;
  // The same for two folders exactly if their slices fit together. It is worked out once, by the release that begins
  // the run, so that a later release may add fields.
  std::string fingerprint;
};

// The text of a new run's manifest, with a new fingerprint.
std::string to_text(const Manifest& manifest);

// Throws ResourceError, naming `file`, if the text is damaged or of a newer format.
Manifest parse_manifest(std::string_view text, const fs::path& file);

// Throws InputError, naming what differs, unless `spec` is the manifest's.
void require_same_job(const Manifest& manifest, const RunSpec& spec, const fs::path& folder);

// A file of the run was read, and is proved wrong. A failure to read one is a plain ResourceError.
class Damaged : public ResourceError {
 public:
  using ResourceError::ResourceError;
};

[[noreturn]] void throw_damaged(const fs::path& file, std::string_view why);

}  // namespace ktour
