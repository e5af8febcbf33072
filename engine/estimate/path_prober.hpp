// Probes that move a population of knights step by step, under the search's own rules (sequential Monte Carlo).
//
// At each step every knight scores its viable moves, and the next population is drawn from all those moves in
// proportion to the scores. A path is then present, on average, in proportion to the product of its scores, so dividing
// each finished tour by that product counts every tour once. Good scores lower the variance; none can cause bias.
#pragma once

#include "estimate/probes.hpp"
#include "estimate/resample.hpp"
#include "search/position.hpp"

namespace ktour {

class PathProber final : public Prober {
 public:
  explicit PathProber(const Problem& problem);

  std::optional<long double> probe(std::uint32_t members, Random& random,
                                   const std::function<bool()>& give_up) const override;
  std::uint32_t least_members() const override { return 2 * context_.problem.length(); }
  double bytes_per_member() const override;
  std::string_view name() const override { return "paths"; }

 private:
  void score_moves(search::Position& position, std::uint32_t member, Candidates& candidates) const;

  search::SearchContext context_;
  // By step and cell: in proportion to the chance that a random walk from there meets the later pins.
  std::vector<std::vector<double>> chances_;
};

}  // namespace ktour
