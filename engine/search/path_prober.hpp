// Probes that move a population of knights step by step, under the search's own rules (sequential Monte Carlo).
//
// At each step every knight scores its viable moves, and the next population is drawn from all those moves in
// proportion to the scores. A path is then present, on average, in proportion to the product of its scores, so dividing
// each finished tour by that product counts every tour once. Good scores lower the variance; none can cause bias.
#pragma once

#include "search/estimate.hpp"
#include "search/terrain.hpp"

namespace ktour {

class PathProber final : public Prober {
 public:
  explicit PathProber(const Problem& problem) : terrain_(problem) {}

  std::optional<long double> probe(std::uint32_t members, Random& random,
                                   const std::function<bool()>& give_up) const override;
  std::uint32_t least_members() const override { return 2 * terrain_.problem.length(); }
  double bytes_per_member() const override;
  std::string_view name() const override { return "paths"; }

 private:
  search::Terrain terrain_;
};

}  // namespace ktour
