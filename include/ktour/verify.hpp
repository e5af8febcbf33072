// Checking tours, as `ktour verify` does.
#pragma once

#include <filesystem>

#include "ktour/batches.hpp"

namespace ktour {

struct VerifyOptions {
  // Without it, or with 0 rows, a run is held to its own problem, and other tours to the board that they show. Arrays
  // show only a square one.
  std::optional<ProblemSpec> problem = {};
  bool allow_repeats = false, shards_moved = false;
  std::string input_format = {};  // how to read a file that could be read in two ways
  bool partial = false;           // it is no fault that a run is not complete
  int slice = 0, slices = 0;      // check only this slice of a run, from 1; `slices` may be left at 0
  bool checksums = false;         // check only that the shards are those that were sealed
};

struct Verification {
  bool valid = false;
  std::uint64_t tours = 0;
  std::vector<std::string> faults;  // the first ten, then what is amiss with a run
  bool complete = true;             // false for a run with work left, whose finished shards were checked
  std::string unchecked = {};       // what `slice` or `checksums` has left out
};

// Input with no tour in it throws InputError.

// A file, or a run's folder.
Verification verify(const std::filesystem::path& path, const VerifyOptions& options = {},
                    const Settings& settings = {});

// These are one list.
Verification verify(std::span<const std::filesystem::path> files, const VerifyOptions& options = {},
                    const Settings& settings = {});
Verification verify(std::span<const TourArray> arrays, const VerifyOptions& options = {},
                    const Settings& settings = {});

}  // namespace ktour
