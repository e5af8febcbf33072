#pragma once

#include <string>

#include "board/board.hpp"

namespace ktour {

// A tour, or the reason why there is none.
struct Solution {
  Tour tour;
  std::string reason;

  bool found() const { return !tour.empty(); }

  static Solution none(std::string reason) { return {{}, std::move(reason)}; }
  static Solution exhausted() { return none("every possibility was tried"); }
};

}  // namespace ktour
