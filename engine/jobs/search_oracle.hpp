#pragma once

#include "search/search.hpp"

namespace ktour {

// Answers the search's questions with the solver and the frontier count.
class MethodOracle : public search::Oracle {
 public:
  // Only the stop is taken from the control: no answer may depend on the cap.
  explicit MethodOracle(const Control& control) : control_{control.stop} {}

  search::Advice guess(const Problem& problem, std::uint64_t seed) const override;
  search::Advice decide(const Problem& problem, std::uint64_t seed, search::Effort effort) const override;
  std::uint64_t bytes_needed(const Problem& problem) const override;

 private:
  Control control_;
};

}  // namespace ktour
