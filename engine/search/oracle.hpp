// What the search may ask of methods that it does not know. Backtracking can spend ages under one bad move, where a
// matching or a frontier count sees at once that no tour is left.
#pragma once

#include <cstdint>
#include <span>

#include "board/board.hpp"

namespace ktour::search {

// Work is measured in effort, never by the clock, so that every run decides alike. A unit takes about 10 ns.
using Effort = std::int64_t;

struct Advice {
  Tour tour;            // one that fits the problem, or empty
  bool barren = false;  // it is proved that there is none
  Effort effort = 0;    // what the answer cost
};

// Its answers must depend on their arguments alone. They are asked for from many threads at once.
class Oracle {
 public:
  virtual ~Oracle() = default;

  // One quick try for a tour.
  virtual Advice guess(const Problem& problem, std::uint64_t seed) const = 0;
  // Looks for a tour or a proof that there is none, and gives up after about this effort. May throw Stopped.
  virtual Advice decide(const Problem& problem, std::uint64_t seed, Effort effort) const = 0;
  // The most memory that an answer needs, for this problem or any part of it.
  virtual std::uint64_t bytes_needed(const Problem& problem) const = 0;

  // How much effort a listing may spend without a tour before it asks for help.
  virtual Effort patience() const { return 25'000'000; }
};

// The sequences that open with `prefix` and fit the problem, whether or not they are canonical forms.
inline Problem subproblem(Problem problem, std::span<const Square> prefix) {
  problem.undirected = problem.classes = false;
  for (int step = 0; step < std::ssize(prefix); ++step) problem.pins[step] = prefix[step];
  return problem;
}

}  // namespace ktour::search
