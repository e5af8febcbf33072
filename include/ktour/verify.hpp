// Checking tours, as `ktour verify` does.
#pragma once

#include <filesystem>

#include "ktour/batches.hpp"

namespace ktour {

struct VerifyOptions {
  // Without it a run is held to its own problem, a file's tours to the board that they show, and arrays to 8x8.
  std::optional<ProblemSpec> problem = {};
  bool allow_repeats = false, shards_moved = false;
};

struct Verification {
  bool valid = false;
  std::uint64_t tours = 0;
  std::vector<std::string> faults;  // the first ten, then any damage to a run
};

// A file, or a run's folder.
Verification verify(const std::filesystem::path& path, const VerifyOptions& options = {},
                    const Settings& settings = {});

// The arrays are one list.
Verification verify(std::span<const TourArray> arrays, const VerifyOptions& options = {},
                    const Settings& settings = {});

}  // namespace ktour
