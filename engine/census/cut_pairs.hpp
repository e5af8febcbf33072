// The tours of one cut that meet some conditions. Each is a pair of solutions, and its score is the sum of their own
// scores and of what their moves score with each other. So no tour is built: one solution, a *row*, meets a panel of
// the other half's at a time.
#pragma once

#include "board/census.hpp"
#include "census/panel.hpp"

namespace ktour::census {

class CutPairs {
 public:
  // Solves both halves, and drops each solution whose bounds show that it cannot meet the ranges, which are by
  // statistic. It and the calls below add their work to `effort`. All but the cut and the ranges must outlive it.
  CutPairs(const ScoredHalves& halves, const join::JoinCut& cut, std::span<const ScoreRange> ranges,
           HalfDiagram& scratch, Isa isa, std::uint64_t& effort);

  // Adds these pairs to the census of the first statistic, each `weight` times. Throws Stopped.
  void add_to(Census& census, std::span<const FoldedPairs* const> folds, std::uint64_t weight, const Control& control,
              std::uint64_t& effort) const;

  // Counts the tours, which must not be folded, so that spell() can find them.
  std::uint64_t number_tours(std::uint64_t& effort);
  // Writes the labels of `count` tours, from number `first` on, with `stride` bytes for each.
  void spell(std::uint64_t first, std::uint64_t count, join::Label* labels, std::size_t stride) const;

 private:
  struct RowScratch;

  bool is_empty() const { return sides_[0].size() == 0 || sides_[1].size() == 0; }
  void drop_hopeless(std::size_t statistic);
  std::vector<std::uint32_t> lanes_of(int side) const;
  ScoredSide rows_of(const FoldedPairs& fold) const;
  void fill(Panel& panel, int side, std::span<const std::uint32_t> lanes, std::size_t number,
            RowScratch& scratch) const;
  template <Isa kIsa, class Visit>
  std::uint64_t meet(const ScoredSide& rows, std::size_t first, std::size_t last, const Panel& panel,
                     RowScratch& scratch, const Visit& visit) const;

  const ScoredHalves& halves_;
  const join::JoinCut cut_;
  const std::vector<ScoreRange> ranges_;
  const Isa isa_;
  std::array<ScoredSide, 2> sides_;

  // For a listing, which goes by row and then by lane.
  std::vector<Panel> panels_;
  std::vector<std::uint64_t> tours_before_row_;
};

}  // namespace ktour::census
