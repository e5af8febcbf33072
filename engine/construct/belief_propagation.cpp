// Belief propagation. Between two known steps, a pass in each direction weighs the walks that never turn
// straight back, and so tells how likely each candidate is. A square is worth less to a step the more the other steps
// want it. Reinforcement favours the likely candidates more in each round, until every step has settled on one.
//
// Only arithmetic that IEEE 754 defines to the last bit is used, so every machine guesses alike.
#include "construct/belief_propagation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ktour::construct {
namespace {

constexpr double kSmall = 1e-9, kTiny = 1e-300;  // keep divisors above 0
constexpr double kNegligible = 1e-7, kCertain = 0.99, kHighestOdds = 1e6;
constexpr double kFinalReinforcement = 6;
constexpr int kRoundsBetweenCuts = 8;
constexpr int kNone = -1;

// The walks that come to a candidate from one side: from the step before, or from the step after.
struct Messages {
  // By the place of a neighbour among the square's: its candidate, and the square's place among its own neighbours.
  std::array<int, kMostNeighboursToWeigh> candidates{};
  std::array<std::uint8_t, kMostNeighboursToWeigh> ways_back{};
  std::array<double, kMostNeighboursToWeigh> weights{};
  double total = 0;
};

struct Belief {
  Square square;
  double claim;       // the odds that the step would take the square, if no other wanted it
  double favour = 1;  // what earlier rounds add to its worth
  double worth = 1, chance = 1;
  std::array<Messages, 2> sides{};
};

class BeliefPropagation {
 public:
  BeliefPropagation(const TwoFactor& moves, const PuzzleDomains& domains, Random& random)
      : moves_(moves),
        assignment_(domains.assignment()),
        random_(random),
        guess_(assignment_),
        steps_(assignment_.size()),
        claims_(moves.problem().board.cells()),
        places_(moves.problem().board.cells(), kNone) {
    for (int step = 0, last = static_cast<int>(assignment_.size()) - 1; step <= last; ++step) {
      if (assignment_[step] != kUnknown) continue;
      if (step == 0 || assignment_[step - 1] != kUnknown) gaps_.push_back({std::max(step - 1, 0), 0});
      gaps_.back().last = std::min(step + 1, last);
    }
    for (const UnknownSteps gap : gaps_) {
      for (int step = gap.first; step <= gap.last; ++step) {
        const std::vector<Square>& squares = domains.at(step);
        steps_[step].clear();
        steps_[step].reserve(squares.size());
        for (const Square square : squares) steps_[step].push_back({square, 1.0 / static_cast<double>(squares.size())});
      }
    }
  }

  Assignment settle(int rounds, WorkMeter& meter) {
    for (int round = 0; round < rounds; ++round) {
      if (round % kRoundsBetweenCuts == 0) cut_and_connect();
      sum_claims();
      least_certain_ = 1;
      for (const UnknownSteps gap : gaps_) {
        std::size_t candidates = 0;
        for (int step = gap.first; step <= gap.last; ++step) candidates += steps_[step].size();
        meter.spend(6 * static_cast<search::Effort>(candidates));
        weigh(gap, kFinalReinforcement * round / rounds);
      }
      if (least_certain_ > kCertain) break;
    }
    return guess_;
  }

 private:
  // Unknown steps, with the known one on each side if there is one.
  struct UnknownSteps {
    int first, last;
  };

  void cut_and_connect() {
    for (const UnknownSteps gap : gaps_) {
      for (int step = gap.first; step <= gap.last; ++step) {
        std::erase_if(steps_[step],
                      [&](const Belief& c) { return c.chance < kNegligible && c.square != guess_[step]; });
      }
      for (int step = gap.first; step < gap.last; ++step) {
        connect(steps_[step + 1], 0, steps_[step]);
        connect(steps_[step], 1, steps_[step + 1]);
      }
    }
  }

  void connect(std::vector<Belief>& step, int side, const std::vector<Belief>& beside) {
    for (int place = 0; place < std::ssize(beside); ++place) places_[beside[place].square] = place;
    for (Belief& candidate : step) {
      candidate.sides[side] = {};
      candidate.sides[side].candidates.fill(kNone);
      for (int way = 0; const Square other : moves_.neighbours(candidate.square)) {
        const std::span<const Square> onward = moves_.neighbours(other);
        candidate.sides[side].candidates[way] = places_[other];
        candidate.sides[side].ways_back[way++] =
            static_cast<std::uint8_t>(std::ranges::find(onward, candidate.square) - onward.begin());
      }
    }
    for (const Belief& candidate : beside) places_[candidate.square] = kNone;
  }

  // Afresh each round, so that rounding errors do not pile up.
  void sum_claims() {
    std::ranges::fill(claims_, 0);
    for (const UnknownSteps gap : gaps_) {
      for (int step = gap.first; step <= gap.last; ++step) {
        for (const Belief& candidate : steps_[step]) claims_[candidate.square] += candidate.claim;
      }
    }
  }

  void weigh(UnknownSteps gap, double reinforcement) {
    for (int step = gap.first; step <= gap.last; ++step) {
      for (Belief& candidate : steps_[step]) {
        candidate.worth = candidate.favour / (std::max(0.0, claims_[candidate.square] - candidate.claim) + kSmall);
      }
    }
    pass(gap.first, gap.last, 0);
    pass(gap.last, gap.first, 1);
    for (int step = gap.first; step <= gap.last; ++step) {
      if (assignment_[step] == kUnknown) believe(step, reinforcement);
    }
  }

  void pass(int from, int to, int side) {
    for (Belief& candidate : steps_[from]) {
      candidate.sides[side].weights = {};
      candidate.sides[side].total = 1;
    }
    for (int step = from; step != to;) {
      const std::vector<Belief>& behind = steps_[step];
      step += side == 0 ? 1 : -1;
      double sum = kTiny;
      for (const Belief& candidate : behind) sum += candidate.sides[side].total * candidate.worth;
      const double scale = 1 / sum;
      for (Belief& candidate : steps_[step]) {
        Messages& walks = candidate.sides[side];
        walks.total = 0;
        for (int way = 0; way < kMostNeighboursToWeigh; ++way) {
          if (walks.candidates[way] == kNone) continue;
          const Belief& before = behind[walks.candidates[way]];
          const double onward = before.sides[side].total - before.sides[side].weights[walks.ways_back[way]];
          walks.weights[way] = std::max(0.0, onward) * before.worth * scale;
          walks.total += walks.weights[way];
        }
      }
    }
  }

  void believe(int step, double reinforcement) {
    double sum = kTiny, best = -1;
    for (Belief& candidate : steps_[step]) {
      const auto& [in, out] = candidate.sides;
      double walks = in.total * out.total;
      for (int way = 0; way < kMostNeighboursToWeigh; ++way) walks -= in.weights[way] * out.weights[way];
      candidate.chance = std::max(0.0, walks) * candidate.worth;
      sum += candidate.chance;
      if (candidate.chance > best) guess_[step] = candidate.square;
      best = std::max(best, candidate.chance);
    }
    if (best > 0) least_certain_ = std::min(least_certain_, best / sum);
    for (Belief& candidate : steps_[step]) {
      const double share_of_best = candidate.chance / (best + kTiny);
      candidate.chance /= sum;
      const double odds = candidate.chance / (1 - candidate.chance + kSmall);
      const double claim = std::min(odds * candidate.favour / candidate.worth, kHighestOdds);
      claims_[candidate.square] += claim - std::exchange(candidate.claim, claim);
      candidate.favour = favour_for(share_of_best, reinforcement);
    }
  }

  // 1 for the likeliest candidate, and with rising reinforcement ever less for those behind it. A little noise breaks
  // ties.
  double favour_for(double share_of_best, double reinforcement) {
    const double closeness = std::sqrt(std::sqrt(std::sqrt(share_of_best))) + kSmall;
    const double noise = 0.01 * static_cast<double>(random_.below(256)) / 256;
    return (1 + noise) * closeness / (closeness + reinforcement * std::max(0.0, 1 - closeness));
  }

  const TwoFactor& moves_;
  const Assignment& assignment_;
  Random& random_;
  Assignment guess_;
  std::vector<UnknownSteps> gaps_;
  std::vector<std::vector<Belief>> steps_;
  std::vector<double> claims_;  // on each square, by all steps together
  std::vector<int> places_;
  double least_certain_ = 0;
};

}  // namespace

Assignment guess_steps(const TwoFactor& moves, const PuzzleDomains& domains, int rounds, Random& random,
                       WorkMeter& meter) {
  meter.require(bytes_of_puzzle(moves.problem().board) + domains.size() * sizeof(Belief));
  return BeliefPropagation(moves, domains, random).settle(rounds, meter);
}

}  // namespace ktour::construct
