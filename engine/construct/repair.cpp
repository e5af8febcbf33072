// Once the links are full, only their being in several pieces keeps them from being a tour. Most pieces join by a
// switch. A tour must leave each of the others by some move, so one such move is made, and the matching mends the rest.
//
// Shaking does that at random for all pieces at once, which is quick. Branching does it for one piece in every possible
// way, which misses no tour. They take turns, with ever more patience, so that no unlucky early choice lasts.
#include "construct/repair.hpp"

#include <climits>

#include "construct/matching.hpp"
#include "construct/pieces.hpp"

namespace ktour::construct {
namespace {

constexpr std::size_t kExitsToTry = 6;
constexpr int kIdleShakes = 4;
constexpr std::uint64_t kFirstBranches = 16;

enum class Outcome { joined, impossible, undecided };

class Repair {
 public:
  Repair(Links& links, std::uint64_t seed, const Control& control)
      : links_(links),
        control_(control),
        random_(seed),
        scratch_(links.board().cells()),
        matching_(links, scratch_, random_, control) {}

  Solution run() {
    if (!matching_.fill()) return Solution::none(matching_.explain_shortage());
    for (std::uint64_t branches = kFirstBranches;; branches += branches / 2) {
      const Outcome outcome = shake() ? Outcome::joined : branch(branches);
      if (outcome == Outcome::joined) return {links_.to_tour(std::move(scratch_))};
      if (outcome == Outcome::impossible) return Solution::exhausted();
    }
  }

  std::optional<Tour> run_briefly() {
    if (!matching_.fill() || (!shake() && branch(kFirstBranches) != Outcome::joined)) return std::nullopt;
    return links_.to_tour(std::move(scratch_));
  }

 private:
  // The ways out of one piece. The last that was tried is fixed as made, and those before it as not made.
  struct Choice {
    std::vector<Link> exits;
    std::size_t tried = 0;
  };

  bool shake() {
    for (int fewest = INT_MAX, idle = 0;;) {
      Pieces pieces(links_, scratch_, control_);
      if (pieces.count() == 1) return true;
      idle = pieces.count() < fewest ? 0 : idle + 1;
      if (idle == kIdleShakes) return false;
      fewest = std::min(fewest, pieces.count());
      for (const std::vector<Link>& exits : pieces.sample_exits(kExitsToTry, random_)) {
        for (const Link exit : exits) {
          if (matching_.make(exit, Matching::Reach::nearby)) break;
        }
      }
    }
  }

  Outcome branch(std::uint64_t branches) {
    std::vector<Choice> choices;
    const Outcome outcome = descend(choices, branches);
    for (const Choice& choice : choices) loosen(choice);
    return outcome;
  }

  Outcome descend(std::vector<Choice>& choices, std::uint64_t branches) {
    for (; branches > 0; --branches) {
      Pieces pieces(links_, scratch_, control_);
      if (pieces.count() == 1) return Outcome::joined;
      choices.push_back({pieces.fewest_exits()});
      shuffle(choices.back().exits);
      while (!take_next_exit(choices.back())) {
        loosen(choices.back());
        choices.pop_back();
        if (choices.empty()) return Outcome::impossible;
      }
    }
    return Outcome::undecided;
  }

  bool take_next_exit(Choice& choice) {
    if (choice.tried > 0) {
      const Link last = choice.exits[choice.tried - 1];
      links_.toggle_fixed(last);
      const bool can_do_without = matching_.take_back(last);
      links_.toggle_fixed(last);
      if (!can_do_without) return false;
    }
    while (choice.tried < choice.exits.size()) {
      const Link exit = choice.exits[choice.tried++];
      const bool made = matching_.make(exit, Matching::Reach::anywhere);
      links_.toggle_fixed(exit);
      if (made) return true;
    }
    return false;
  }

  void loosen(const Choice& choice) {
    for (std::size_t i = 0; i < choice.tried; ++i) links_.toggle_fixed(choice.exits[i]);
  }

  void shuffle(std::vector<Link>& exits) {
    for (std::size_t i = exits.size(); i > 1; --i) std::swap(exits[i - 1], exits[random_.below(i)]);
  }

  Links& links_;
  const Control& control_;
  Random random_;
  std::vector<Square> scratch_;  // in turn the matching's queue, the pieces' labels and the tour
  Matching matching_;
};

}  // namespace

Solution repair(Links& links, std::uint64_t seed, const Control& control) { return Repair(links, seed, control).run(); }

std::optional<Tour> repair_briefly(Links& links, std::uint64_t seed, const Control& control) {
  return Repair(links, seed, control).run_briefly();
}

}  // namespace ktour::construct
