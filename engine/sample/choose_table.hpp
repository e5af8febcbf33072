// Which table a problem is sampled from. The choice depends on the problem alone: every budget is a constant, trials
// have a fixed seed, and the memory cap can only refuse what was chosen.
#pragma once

#include <memory>
#include <optional>

#include "sample/class_balance.hpp"

namespace ktour::sampling {

enum class TableKind : std::uint8_t { search, degrees, pairings };

struct ChosenTable {
  TableKind kind = TableKind::search;
  std::unique_ptr<const SamplingTable> table;  // null if the problem has no tour
  double attempts_per_tour = 1;                // roughly
  std::optional<ClassBalance> balance;         // for classes

  void attempt(std::span<Attempt> attempts) const;
  // Puts the attempt's path or cycle into its written form. False if it is no tour of the problem.
  bool accept(const Problem& problem, Attempt& attempt) const;
};

// Builds the cheapest table that is seen to give tours, or proves that there is no tour, or throws ResourceError. The
// problem must have no obstacle.
ChosenTable choose_table(const Problem& problem, std::optional<TableKind> only, const Control& control);

// The size of the table of degree patterns, without building it. 0 if another kind of table is likely to be chosen.
double likely_table_bytes(const Problem& problem);

}  // namespace ktour::sampling
