#include "estimate/path_filter.hpp"

#include <bit>
#include <cmath>

#include "search/classes.hpp"

namespace ktour {
namespace {

struct PathParticle {
  search::Position position;
  long double scores = 1;  // the product of its moves' scores
};

// The scores follow a guess at the number of endings, which treats the squares as independent. It has a factor for each
// unvisited square: the number of pairs of its open links. The path's last square gives the number of its exits, and
// every open link divides the guess by a constant. The constants were tuned on 8x8, with and without clues.
constexpr double kPerOpenLink = 1.9;
constexpr double kLinksToFinish = 8;  // shared by the squares that may be last
constexpr double kLeastWays = 1e-3;

double ways_to_link(double links, double to_finish) {
  return std::max(kLeastWays, links * (links - 1) / 2 + links * to_finish);
}

// Squares are not independent, so the guess overstates differences. This raises it to the power 3/4.
double tempered(double guess) { return std::sqrt(guess * std::sqrt(guess)); }

int possible_ends(const search::Position& position) {
  int ends = 0;
  for (int word = 0; word < position.context().words; ++word) {
    ends += std::popcount(position.ends().words[word] & position.unvisited().words[word]);
  }
  return ends;
}

}  // namespace

PathFilter::PathFilter(const Problem& problem) : context_(problem), graph_(problem) {
  constexpr double kLeastChance = 1e-9;
  if (!problem.has_inner_clues()) return;
  chances_.assign(problem.length(), std::vector<double>(graph_.id_limit(), 1));
  for (int step = problem.length() - 2; step >= 0; --step) {
    for (Square from = 0; from < graph_.id_limit(); ++from) {
      double sum = 0;
      for (const Square to : graph_.neighbours(from)) {
        sum += context_.step_domains.allows(step + 1, to) ? chances_[step + 1][to] : 0;
      }
      chances_[step][from] = sum / std::max(1, graph_.degree(from));
    }
    const double greatest = std::max(kLeastChance, std::ranges::max(chances_[step]));
    for (double& chance : chances_[step]) chance = std::max(kLeastChance, chance / greatest);
  }
}

// A move's score is the factor by which it changes the guess and the chance of meeting the clues.
void PathFilter::score_moves(search::Position& position, std::uint32_t particle, Resampler& resampler) const {
  const ArcSet viable = position.viable_moves();
  if (viable.empty()) return;
  const Square here = position.path().back();
  const int ends = possible_ends(position), step = position.steps();
  const auto to_finish = [&](Square square) {
    return search::contains(position.ends(), square) ? kLinksToFinish / ends : 0;
  };
  // Among d links, two are used. So where there are many, Bethe's approximation gives each the constant d / (d - 2).
  const auto per_open_link = [&](double links) {
    return context_.is_plain || links < 4 ? kPerOpenLink : (links + 1) / (links - 1);
  };
  // Whichever move is made, every unvisited neighbour loses its link to here.
  double for_lost_links = 1;
  int exits = 0;
  for (const Square next : graph_.neighbours(here)) {
    if (!search::contains(position.unvisited(), next)) continue;
    const double onward = position.degree(next);
    for_lost_links *=
        per_open_link(onward) * ways_to_link(onward, to_finish(next)) / ways_to_link(onward + 1, to_finish(next));
    ++exits;
  }
  for (const Direction move : viable) {
    const Square next = context_.after(here, move);
    const double onward = position.degree(next);
    double score = std::max(1.0, onward) / ways_to_link(onward, to_finish(next)) * (for_lost_links / exits);
    // The guess is of no use under the strict rule or a symmetry, which leave few of the endings that it counts.
    if (context_.problem.strict_warnsdorff) score = 1;
    if (const search::SymmetricPath* const path = position.symmetric())
      score = 1 / (0.5 + path->fresh_neighbours(next));
    if (!chances_.empty()) score = score * chances_[step][next] / chances_[step - 1][here];
    resampler.add({particle, static_cast<std::uint32_t>(next)}, tempered(score));
  }
}

std::optional<long double> PathFilter::probe(std::uint32_t particles, Random& random,
                                             const std::function<bool()>& give_up) const {
  std::vector<PathParticle> paths(context_.starts.size(), {search::Position(context_)}), next;
  for (std::size_t i = 0; i < paths.size(); ++i) paths[i].position.push(context_.starts[i]);
  Resampler resampler;
  long double weight = 1;  // of each path, but for its scores
  for (int step = 1; step < context_.problem.length(); ++step) {
    if (give_up()) return std::nullopt;
    resampler.clear();
    for (std::uint32_t i = 0; i < paths.size(); ++i) score_moves(paths[i].position, i, resampler);
    if (resampler.total() == 0) return 0;
    weight *= resampler.total() / particles;
    next.resize(particles, paths.front());
    auto child = next.begin();
    resampler.draw(particles, random, [&](Offspring offspring, double score) {
      *child = paths[offspring.particle];
      child->position.push(static_cast<Square>(offspring.choice));
      child++->scores *= score;
    });
    paths.swap(next);
  }
  long double tours = 0;
  for (const PathParticle& path : paths) tours += is_kept(context_, path.position.path()) ? weight / path.scores : 0;
  return tours;
}

double PathFilter::bytes_per_particle() const {
  return 2.0 * static_cast<double>(sizeof(PathParticle) + 2 * sizeof(Square) * context_.problem.length()) +
         Resampler::kBytesPerParticle;
}

}  // namespace ktour
