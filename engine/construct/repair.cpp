// A full edge set is a tour unless it has several components. Most of those join by a 2-opt move. A tour must leave
// each of the others by some move, so one such move is made, and the matching mends the rest.
//
// Shaking does that at random for all components at once, which is quick. Branching does it for one component in every
// possible way, which misses no tour. The two alternate, with ever more branches, so that no unlucky choice lasts.
#include "construct/repair.hpp"

#include <climits>

#include "construct/components.hpp"
#include "construct/matching.hpp"

namespace ktour::construct {
namespace {

constexpr std::size_t kExitsToTry = 6;
constexpr int kIdleShakes = 4;
constexpr std::uint64_t kFirstBranches = 16;

enum class RepairOutcome { joined, impossible, undecided };

class Repair {
 public:
  Repair(EdgeSet& edges, std::uint64_t seed, WorkMeter& meter)
      : edges_(edges),
        meter_(meter),
        random_(seed),
        scratch_(edges.board().cells()),
        matching_(edges, scratch_, random_, meter) {}

  Solution run(const Prover& rival) {
    const search::Effort alone_until = meter_.spent() + 20'000'000 + search::Effort{200} * edges_.board().cells();
    if (!matching_.fill()) return Solution::none(matching_.explain_shortage());
    for (std::uint64_t branches = kFirstBranches;; branches += branches / 2) {
      const search::Effort before = meter_.spent();
      const RepairOutcome outcome = shake() ? RepairOutcome::joined : branch(branches);
      if (outcome == RepairOutcome::joined) return {edges_.to_tour(std::move(scratch_))};
      if (outcome == RepairOutcome::impossible) return Solution::exhausted();
      if (!rival || meter_.spent() < alone_until) continue;
      if (auto solution = rival(meter_.spent() - before)) return std::move(*solution);
    }
  }

  std::optional<Tour> run_briefly() {
    if (!matching_.fill() || (!shake() && branch(kFirstBranches) != RepairOutcome::joined)) return std::nullopt;
    return edges_.to_tour(std::move(scratch_));
  }

 private:
  // The ways out of one component. The last that was tried is fixed as made, and those before it as not made.
  struct ExitChoice {
    std::vector<KnightEdge> exits;
    std::size_t tried = 0;
  };

  bool shake() {
    for (int fewest = INT_MAX, idle = 0;;) {
      Components components(edges_, scratch_, meter_);
      if (components.count() == 1) return true;
      idle = components.count() < fewest ? 0 : idle + 1;
      if (idle == kIdleShakes) return false;
      fewest = std::min(fewest, components.count());
      for (const std::vector<KnightEdge>& exits : components.sample_exits(kExitsToTry, random_)) {
        for (const KnightEdge exit : exits) {
          if (matching_.make(exit, Matching::Reach::nearby)) break;
        }
      }
    }
  }

  RepairOutcome branch(std::uint64_t branches) {
    std::vector<ExitChoice> choices;
    const RepairOutcome outcome = descend(choices, branches);
    for (const ExitChoice& choice : choices) loosen(choice);
    return outcome;
  }

  RepairOutcome descend(std::vector<ExitChoice>& choices, std::uint64_t branches) {
    for (; branches > 0; --branches) {
      Components components(edges_, scratch_, meter_);
      if (components.count() == 1) return RepairOutcome::joined;
      choices.push_back({components.fewest_exits()});
      random_.shuffle(choices.back().exits);
      while (!take_next_exit(choices.back())) {
        loosen(choices.back());
        choices.pop_back();
        if (choices.empty()) return RepairOutcome::impossible;
      }
    }
    return RepairOutcome::undecided;
  }

  bool take_next_exit(ExitChoice& choice) {
    if (choice.tried > 0) {
      const KnightEdge last = choice.exits[choice.tried - 1];
      edges_.toggle_fixed(last);
      const bool can_do_without = matching_.take_back(last);
      edges_.toggle_fixed(last);
      if (!can_do_without) return false;
    }
    while (choice.tried < choice.exits.size()) {
      const KnightEdge exit = choice.exits[choice.tried++];
      const bool made = matching_.make(exit, Matching::Reach::anywhere);
      edges_.toggle_fixed(exit);
      if (made) return true;
    }
    return false;
  }

  void loosen(const ExitChoice& choice) {
    for (std::size_t i = 0; i < choice.tried; ++i) edges_.toggle_fixed(choice.exits[i]);
  }

  EdgeSet& edges_;
  WorkMeter& meter_;
  Random random_;
  std::vector<Square> scratch_;  // in turn the matching's queue, the components' labels and the tour
  Matching matching_;
};

}  // namespace

Solution repair(EdgeSet& edges, std::uint64_t seed, WorkMeter& meter, const Prover& rival) {
  return Repair(edges, seed, meter).run(rival);
}

std::optional<Tour> repair_briefly(EdgeSet& edges, std::uint64_t seed, WorkMeter& meter) {
  return Repair(edges, seed, meter).run_briefly();
}

}  // namespace ktour::construct
