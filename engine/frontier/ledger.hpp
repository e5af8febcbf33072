// What a frontier count owes, in whole numbers.
//
// Each term of a count is one piece, or as many as the deal gave the slice. A count is complete when it has counted
// each of its pieces once. Forecasts choose plans and show progress, and have no say in this.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "frontier/terms.hpp"

namespace ktour {

using ReadBytes = std::function<void(std::span<char>)>;  // fills the span or throws

class FrontierLedger {
 public:
  // `deal` is empty if the count is not sliced; it is then slice 1.
  FrontierLedger(std::vector<frontier::Term> terms, std::string_view deal);

  // The slice's pieces of the first so many terms.
  std::uint64_t pieces(int slice, std::size_t terms) const;

  // For a saved count that has no record of its pieces: all of them if it made a pass for each that needs one, else 0.
  std::uint64_t pieces_shown_by(std::uint64_t passes, int slice, std::size_t terms) const;

  // Whether a saved count that calls itself complete has left a piece out.
  bool has_skipped(int slice, const ReadBytes& saved) const;

 private:
  bool needs_pass(std::size_t term) const;

  std::vector<frontier::Term> terms_;
  std::vector<std::vector<std::size_t>> hands_;  // for each slice, the term of each of its pieces
  mutable std::vector<std::optional<bool>> needs_pass_;
};

}  // namespace ktour
