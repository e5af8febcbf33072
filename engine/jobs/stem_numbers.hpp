// The numbers of one stem's tours. A tour's number is the tours of all earlier cuts, plus its place in its own.
//
// A *mark* knows the tours before some position. From the nearest mark, cuts are counted one by one, forwards or
// backwards. At first there is only the mark of position 0. When the way is long, a count of the stem gives the mark at
// its end, or the frontier method counts all its cuts at once and leaves a mark every few positions.
#pragma once

#include <gmpxx.h>

#include "frontier/cut_counts.hpp"
#include "jobs/patience.hpp"
#include "join/cut_product.hpp"
#include "join/join.hpp"

namespace ktour {

class StemNumbers {
 public:
  using CountStem = std::function<mpz_class(const Control&)>;

  StemNumbers(std::shared_ptr<const join::StemCuts> stem, CountStem count_stem, Patience patience);

  const Tour& stem() const { return remainder_.stem(); }
  std::uint64_t total(const Control& control);
  // Nothing if the stem has no more tours than `number`.
  std::optional<JoinPlace> place_of(const mpz_class& number, const Control& control);
  // For a tour that opens with the stem.
  std::uint64_t number_of(const Tour& tour, const Control& control);
  // Counts all cuts by the frontier method, as the others do when that pays.
  void mark_all(const Control& control);

 private:
  struct CutMark {
    std::uint64_t position = 0, tours = 0;
  };
  using MarkKey = std::uint64_t CutMark::*;

  CutMark seek(MarkKey key, std::uint64_t goal, const Control& control);
  std::vector<std::uint64_t> count_cuts(std::uint64_t first, std::uint64_t count, const Control& control);
  bool take_short_cut(double seconds_left, const Control& control);
  frontier::CutCountCost cost_of_marking_all(const Control& control);
  bool knows_total() const { return marks_.back().position == stem_->cuts(); }
  void keep(CutMark mark);

  std::shared_ptr<const join::StemCuts> stem_;
  const join::Remainder& remainder_;
  CountStem count_stem_;
  Patience patience_;
  std::vector<CutMark> marks_{{}};  // in rising order
  bool are_all_marked_ = false;
  std::optional<frontier::CutCountCost> cost_of_marking_all_;
  // All that has been counted one by one, and what that took on one thread by its effort.
  CutMark counted_;
  double seconds_counted_ = 0;
};

}  // namespace ktour
