#include "estimate/sweep_prober.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "sample/conventions.hpp"

namespace ktour::sampling {
namespace {

constexpr std::size_t kMostTouches = 10;  // eight neighbours, and the two counters of ends

}  // namespace

SweepProber::SweepProber(Problem problem, Sweep sweep, const Degrees& degrees)
    : problem_(std::move(problem)), sweep_(std::move(sweep)), turns_(sweep_.turns.size()) {
  const std::vector<std::vector<Outlook>> outlooks = outlooks_of(sweep_, degrees);
  const std::vector<std::size_t> last_turn = last_turns(degrees);
  std::vector<Outlook> before(degrees.counters, Outlook{1, 1, 1});
  std::vector<Node> holders;  // by place
  for (std::size_t t = 0; t < turns_.size(); ++t) {
    ScoredTurn& turn = turns_[t];
    turn.turn = PlacedTurn(sweep_, degrees, t, [&](Node receiver) {
      auto holder = std::ranges::find(holders, receiver);
      if (holder == holders.end()) {
        holder = std::ranges::find_if(holders, [&](Node old) { return last_turn[old] < t; });
        if (holder == holders.end()) holder = holders.emplace(holder);
        *holder = receiver;
        turn.new_places.push_back(static_cast<int>(holder - holders.begin()));
      }
      return static_cast<int>(holder - holders.begin());
    });
    turn.gains.resize(turn.turn.choices());
    for (std::size_t i = 0; i < outlooks[t].size(); ++i) {
      const Touch& touch = degrees.touches[t][i];
      turn.factors.push_back(factors_of(std::exchange(before[touch.counter], outlooks[t][i]), outlooks[t][i]));
      for (std::size_t choice = 0; choice < turn.gains.size(); ++choice) {
        const auto gain = static_cast<std::uint8_t>(std::abs(touch.gains[choice]));
        if (gain != 0) turn.gains[choice].push_back({static_cast<std::uint8_t>(i), gain});
      }
    }
  }
  cells_ += static_cast<int>(holders.size());
}

// Where a counter may not stay as it is, every allowed choice has a gain, and the factor for none is a mere 1.
SweepProber::Factors SweepProber::factors_of(const Outlook& before, const Outlook& after) {
  Factors factors{};
  for (int value = 0; value <= 2; ++value) {
    if (before[value] == 0) continue;
    factors[value][0] = after[value] == 0 ? 1 : after[value] / before[value];
    for (int gain = 1; value + gain <= 2; ++gain) {
      factors[value][gain] = after[value + gain] / before[value] / factors[value][0];
    }
  }
  return factors;
}

double SweepProber::bytes_per_member() const {
  const std::size_t history = judges_tours() ? turns_.size() * sizeof(Candidates::Option) : 0;
  return static_cast<double>(2 * sizeof(Pieces::Cell) * cells_ + history) + Candidates::kBytesPerMember;
}

class SweepProber::Run {
 public:
  Run(const SweepProber& plan, std::uint32_t size, Random& random)
      : plan_(plan),
        size_(size),
        random_(random),
        cells_(std::size_t{size} * plan.cells_),
        next_cells_(cells_.size()) {}

  // Returns the factor by which the turn changes each member's weight.
  double take_turn(const ScoredTurn& turn) {
    candidates_.clear();
    for (std::uint32_t member = 0; member < members_; ++member) list_choices(turn, member);
    draw_members(turn);
    return candidates_.total() / size_;
  }

  // The tours that the last population stands for.
  double tours() {
    std::uint32_t tours = 0;
    for (std::uint32_t member = 0; member < members_; ++member)
      tours += !plan_.judges_tours() || is_tour(member) ? 1 : 0;
    return static_cast<double>(tours) * directions_of(plan_.problem_);
  }

 private:
  Pieces::Cell* cells_of(std::vector<Pieces::Cell>& cells, std::size_t member) const {
    return &cells[member * plan_.cells_];
  }

  void list_choices(const ScoredTurn& turn, std::uint32_t member) {
    const Pieces pieces(cells_of(cells_, member));
    for (const int place : turn.new_places) pieces.tie(place, place);
    std::array<const double*, kMostTouches> factors{};
    double unchanged = 1;
    for (std::size_t touch = 0; touch < turn.factors.size(); ++touch) {
      factors[touch] = turn.factors[touch][turn.turn.value_of(touch, pieces)].data();
      unchanged *= factors[touch][0];
    }
    const PlacedTurn::Values values = turn.turn.values_of(pieces);
    allowed_.resize(turn.gains.size());
    std::size_t found = 0;
    for (int choice = 0; choice < turn.turn.choices(); ++choice) {
      allowed_[found] = static_cast<std::uint16_t>(choice);
      found += static_cast<std::size_t>(turn.turn.allows(choice, values));
    }
    for (const std::uint16_t choice : std::span(allowed_).first(found)) {
      double score = unchanged;
      for (const Gain gain : turn.gains[choice]) score *= factors[gain.touch][gain.gain];
      candidates_.add({member, choice}, score);
    }
  }

  void draw_members(const ScoredTurn& turn) {
    if (plan_.judges_tours()) history_.emplace_back().reserve(size_);
    members_ = 0;
    candidates_.draw(size_, random_, [&](Candidates::Option option, double /*score*/) {
      Pieces::Cell* const cells = cells_of(next_cells_, members_);
      std::copy_n(cells_of(cells_, option.member), plan_.cells_, cells);
      if (!turn.turn.take(static_cast<int>(option.choice), Pieces(cells))) return;
      if (!history_.empty()) history_.back().push_back(option);
      ++members_;
    });
    cells_.swap(next_cells_);
  }

  bool is_tour(std::uint32_t member) {
    std::vector<std::uint16_t> choices(history_.size());
    for (std::size_t turn = choices.size(); turn-- > 0;) {
      choices[turn] = static_cast<std::uint16_t>(history_[turn][member].choice);
      member = history_[turn][member].member;
    }
    Tour tour = plan_.sweep_.trace(choices);
    return orient(plan_.problem_, tour, random_) && settle(plan_.problem_, tour);
  }

  const SweepProber& plan_;
  const std::uint32_t size_;
  Random& random_;
  std::uint32_t members_ = 1;
  std::vector<Pieces::Cell> cells_, next_cells_;
  std::vector<std::uint16_t> allowed_;
  Candidates candidates_;
  std::vector<std::vector<Candidates::Option>> history_;
};

std::optional<long double> SweepProber::probe(std::uint32_t members, Random& random,
                                              const std::function<bool()>& give_up) const {
  Run run(*this, members, random);
  long double weight = 1;
  for (const ScoredTurn& turn : turns_) {
    if (give_up()) return std::nullopt;
    weight *= run.take_turn(turn);
    if (weight == 0) return 0;
  }
  return weight * run.tours();
}

}  // namespace ktour::sampling
