#pragma once

#include "jobs/job.hpp"

namespace ktour {

struct PuzzleJob {
  Problem problem;  // its pins are clues of every puzzle
  std::uint64_t seed = 0, puzzles = 1;
  std::optional<int> clues;                  // else as few as leave one tour
  bool keep_ends = false;                    // the first and last steps are clues, wherever they fall
  std::function<void(const Problem&)> take;  // gets the puzzles in order, each once
};

// False if the problem has no tour. Throws ResourceError if it cannot find so many puzzles, or so few clues.
bool run_job(const PuzzleJob& job, const Control& control);

}  // namespace ktour
