// Which table a problem is sampled from. The choice depends on the problem alone: every budget is a constant, trials
// have a fixed seed, and the memory cap can only refuse what was chosen.
#pragma once

#include <memory>
#include <optional>

#include "sample/table.hpp"

namespace ktour::sampling {

enum class Method : std::uint8_t { search, degrees, pairings };

// A table, with what turns its paths and cycles into the problem's tours.
struct Source {
  Method method = Method::search;
  std::unique_ptr<const Table> table;  // null if the problem has no tour
  double attempts_per_tour = 1;        // roughly

  // Gives the tour its written form. False if it is none of the problem's.
  bool accept(const Problem& problem, Attempt& attempt) const;
};

// Builds the quickest source that is known to give tours, or proves that there is none; else throws ResourceError.
// find_obstacle finds nothing in the problem.
Source choose_source(const Problem& problem, std::optional<Method> only, const Control& control);

}  // namespace ktour::sampling
