// A particle filter whose particles are paths, which grow under the search's own rules.
//
// A path is present, on average, in proportion to the product of its moves' scores. Dividing each finished tour by that
// product therefore counts every tour once.
#pragma once

#include "estimate/particle_filter.hpp"
#include "estimate/resampler.hpp"
#include "graph/graph.hpp"
#include "search/position.hpp"

namespace ktour {

class PathFilter final : public ParticleFilter {
 public:
  explicit PathFilter(const Problem& problem);

  std::optional<long double> probe(std::uint32_t particles, Random& random,
                                   const std::function<bool()>& give_up) const override;
  std::uint32_t least_particles() const override { return 2 * context_.problem.length(); }
  double bytes_per_particle() const override;
  std::string_view name() const override { return "paths"; }

 private:
  void score_moves(search::Position& position, std::uint32_t particle, Resampler& resampler) const;

  search::SearchContext context_;
  Graph graph_;
  // By step and square, if there are clues: the relative chance that a random walk from there meets the later pins.
  std::vector<std::vector<double>> chances_;
};

}  // namespace ktour
