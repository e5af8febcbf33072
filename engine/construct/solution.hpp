#pragma once

#include <functional>
#include <optional>
#include <string>

#include "board/board.hpp"
#include "search/oracle.hpp"

namespace ktour {

// What a walk over the board took.
struct WalkRecord {
  std::uint64_t nodes = 0, backtracks = 0;  // the times that a square was stepped on, the first included, and off again
  int first_dead_end = 0;                   // its step, from 1; 0 if there was none
  bool drew_lots = false;                   // the seed broke a tie
};

// A tour, or the reason why there is none.
struct Solution {
  Tour tour;
  std::string reason;
  std::optional<WalkRecord> walk = {};  // if one walk found the answer
  std::optional<Score> value = {};      // of the statistic whose extreme was sought
  bool is_proved = true;                // else that search was stopped, and this is the best so far

  bool found() const { return !tour.empty(); }

  static Solution none(std::string reason) { return {{}, std::move(reason)}; }
  static Solution exhausted() { return none("every possibility was tried"); }
};

// A complete method that works in turns. Given some effort, it settles the problem or gives nothing.
using Prover = std::function<std::optional<Solution>(search::Effort)>;

}  // namespace ktour
