#include "estimate/path_prober.hpp"

#include <bit>
#include <cmath>

#include "search/classes.hpp"

namespace ktour {
namespace {

struct Knight {
  search::Position position;
  long double scores = 1;  // the product of its moves' scores
};

// The scores follow a guess at the number of endings, which treats the squares as independent: an unvisited square has
// a way for each pair of its possible links, the knight one for each of its own, and every link that is still open
// divides the guess. The constants were tuned on 8x8, with and without clues.
constexpr double kPerOpenLink = 1.9;
constexpr double kLinksToFinish = 8;  // shared by the squares that may be last
constexpr double kLeastWays = 1e-3;

double ways_to_link(double links, double to_finish) {
  return std::max(kLeastWays, links * (links - 1) / 2 + links * to_finish);
}

// Squares are not independent, so the guess overstates differences. This is its power of three quarters.
double tempered(double guess) { return std::sqrt(guess * std::sqrt(guess)); }

int possible_ends(const search::Position& position) {
  int ends = 0;
  for (int word = 0; word < position.context().words; ++word) {
    ends += std::popcount(position.ends().words[word] & position.unvisited().words[word]);
  }
  return ends;
}

// For each move to an unvisited square, the factor by which it changes the guess.
std::array<double, 8> changes_of_guess(const search::Position& position) {
  const int ends = possible_ends(position);
  std::array<double, 8> changes{};
  double if_all_are_left = 1;
  int exits = 0;
  for (int move = 0; move < 8; ++move) {
    const Square next = position.context().after(position.path().back(), move);
    if (!search::contains(position.unvisited(), next)) continue;
    const double to_finish = search::contains(position.ends(), next) ? kLinksToFinish / ends : 0;
    const double onward = position.degree(next), ways_if_left = ways_to_link(onward, to_finish);
    changes[move] = std::max(1.0, onward) / ways_if_left;
    if_all_are_left *= kPerOpenLink * ways_if_left / ways_to_link(onward + 1, to_finish);
    ++exits;
  }
  for (double& change : changes) change *= if_all_are_left / exits;
  return changes;
}

}  // namespace

PathProber::PathProber(const Problem& problem)
    : context_(problem), chances_(problem.length(), std::vector<double>(problem.board.cells(), 1)) {
  constexpr double kLeastChance = 1e-9;
  for (int step = problem.length() - 2; step >= 0 && problem.has_inner_clues(); --step) {
    for (Square from = 0; from < problem.board.cells(); ++from) {
      const Neighbours neighbours = problem.board.neighbours(from);
      double sum = 0;
      for (const Square to : neighbours) sum += context_.timetable.allows(step + 1, to) ? chances_[step + 1][to] : 0;
      chances_[step][from] = sum / std::max(1, neighbours.size());
    }
    const double greatest = std::max(kLeastChance, std::ranges::max(chances_[step]));
    for (double& chance : chances_[step]) chance = std::max(kLeastChance, chance / greatest);
  }
}

void PathProber::score_moves(search::Position& position, std::uint32_t member, Candidates& candidates) const {
  const unsigned viable = position.viable_moves();
  if (viable == 0) return;
  // Warnsdorff's rule leaves few of the endings that the guess counts, so there it is left out.
  std::array<double, 8> changes{1, 1, 1, 1, 1, 1, 1, 1};
  if (!context_.problem.strict_warnsdorff) changes = changes_of_guess(position);
  const Square here = position.path().back();
  for (unsigned moves = viable; moves != 0; moves &= moves - 1) {
    const auto move = static_cast<std::uint32_t>(std::countr_zero(moves));
    const double chance = chances_[position.steps()][context_.after(here, static_cast<int>(move))];
    candidates.add({member, move}, tempered(changes[move] * chance / chances_[position.steps() - 1][here]));
  }
}

std::optional<long double> PathProber::probe(std::uint32_t members, Random& random,
                                             const std::function<bool()>& give_up) const {
  std::vector<Knight> knights(context_.starts.size(), {search::Position(context_)}), next;
  for (std::size_t i = 0; i < knights.size(); ++i) knights[i].position.push(context_.starts[i]);
  Candidates candidates;
  long double weight = 1;  // of each knight, but for its scores
  for (int step = 1; step < context_.problem.length(); ++step) {
    if (give_up()) return std::nullopt;
    candidates.clear();
    for (std::uint32_t i = 0; i < knights.size(); ++i) score_moves(knights[i].position, i, candidates);
    if (candidates.total() == 0) return 0;
    weight *= candidates.total() / members;
    next.resize(members, knights.front());
    auto child = next.begin();
    candidates.draw(members, random, [&](Candidates::Option option, double score) {
      *child = knights[option.member];
      child->position.push_move(static_cast<int>(option.choice));
      child++->scores *= score;
    });
    knights.swap(next);
  }
  long double tours = 0;
  for (const Knight& knight : knights) tours += is_kept(context_, knight.position.path()) ? weight / knight.scores : 0;
  return tours;
}

double PathProber::bytes_per_member() const {
  return 2.0 * static_cast<double>(sizeof(Knight) + 2 * sizeof(Square) * context_.problem.length()) +
         Candidates::kBytesPerMember;
}

}  // namespace ktour
