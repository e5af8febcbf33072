#include "estimate/sweep_filter.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "graph/conventions.hpp"

namespace ktour::sampling {

SweepFilter::SweepFilter(Problem problem, ColourSweep sweep, const DegreeCounters& degrees)
    : problem_(std::move(problem)), sweep_(std::move(sweep)), levels_(sweep_.levels.size()) {
  const std::vector<std::vector<LookAhead>> look_aheads = look_aheads_of(sweep_, degrees);
  const std::vector<std::size_t> last_level = last_levels(degrees);
  std::vector<LookAhead> before(degrees.counters, LookAhead{1, 1, 1});
  std::vector<Node> holders;  // by place
  for (std::size_t t = 0; t < levels_.size(); ++t) {
    ScoredLevel& level = levels_[t];
    level.level = MateLevel(sweep_, degrees, t, [&](Node receiver) {
      auto holder = std::ranges::find(holders, receiver);
      if (holder == holders.end()) {
        holder = std::ranges::find_if(holders, [&](Node old) { return last_level[old] < t; });
        if (holder == holders.end()) holder = holders.emplace(holder);
        *holder = receiver;
        level.new_places.push_back(static_cast<int>(holder - holders.begin()));
      }
      return static_cast<int>(holder - holders.begin());
    });
    level.gains.resize(level.level.choices());
    for (std::size_t i = 0; i < look_aheads[t].size(); ++i) {
      const Touch& touch = degrees.touches[t][i];
      level.factors.push_back(factors_of(std::exchange(before[touch.counter], look_aheads[t][i]), look_aheads[t][i]));
      for (std::size_t choice = 0; choice < level.gains.size(); ++choice) {
        const auto gain = static_cast<std::uint8_t>(std::abs(touch.gains[choice]));
        if (gain != 0) level.gains[choice].push_back({static_cast<std::uint8_t>(i), gain});
      }
    }
  }
  cells_ += static_cast<int>(holders.size());
}

// If a counter may not keep its value, every allowed choice has a gain. The factor for no gain is then set to 1.
SweepFilter::GainFactors SweepFilter::factors_of(const LookAhead& before, const LookAhead& after) {
  GainFactors factors{};
  for (int value = 0; value <= 2; ++value) {
    if (before[value] == 0) continue;
    factors[value][0] = after[value] == 0 ? 1 : after[value] / before[value];
    for (int gain = 1; value + gain <= 2; ++gain) {
      factors[value][gain] = after[value + gain] / before[value] / factors[value][0];
    }
  }
  return factors;
}

double SweepFilter::bytes_per_particle() const {
  const std::size_t history = judges_tours() ? levels_.size() * sizeof(Offspring) : 0;
  return static_cast<double>(2 * sizeof(MateCell) * cells_ + history) + Resampler::kBytesPerParticle;
}

class SweepFilter::Population {
 public:
  Population(const SweepFilter& filter, std::uint32_t size, Random& random)
      : filter_(filter),
        size_(size),
        random_(random),
        cells_(std::size_t{size} * filter.cells_),
        next_cells_(cells_.size()) {}

  // Returns the factor by which the level changes each particle's weight.
  double take_level(const ScoredLevel& level) {
    resampler_.clear();
    for (std::uint32_t particle = 0; particle < particles_; ++particle) list_choices(level, particle);
    resample(level);
    return resampler_.total() / size_;
  }

  // The tours that the last population stands for.
  double tours() {
    std::uint32_t tours = 0;
    for (std::uint32_t particle = 0; particle < particles_; ++particle)
      tours += !filter_.judges_tours() || is_tour(particle) ? 1 : 0;
    return static_cast<double>(tours) * directions_counted(filter_.problem_);
  }

 private:
  MateCell* cells_of(std::vector<MateCell>& cells, std::size_t particle) const {
    return &cells[particle * filter_.cells_];
  }

  void list_choices(const ScoredLevel& level, std::uint32_t particle) {
    MateView mates(cells_of(cells_, particle));
    for (const int place : level.new_places) mates.pair_up(place, place);
    std::array<const double*, MateLevel::kMostTouches> factors{};
    double unchanged = 1;
    for (std::size_t touch = 0; touch < level.factors.size(); ++touch) {
      factors[touch] = level.factors[touch][level.level.value_of(touch, mates)].data();
      unchanged *= factors[touch][0];
    }
    const MateLevel::ValueBits values = level.level.values_of(mates);
    allowed_.resize(level.gains.size());
    std::size_t found = 0;
    for (int choice = 0; choice < level.level.choices(); ++choice) {
      allowed_[found] = static_cast<std::uint16_t>(choice);
      found += static_cast<std::size_t>(level.level.allows(choice, values));
    }
    for (const std::uint16_t choice : std::span(allowed_).first(found)) {
      double score = unchanged;
      for (const TouchGain gain : level.gains[choice]) score *= factors[gain.touch][gain.gain];
      resampler_.add({particle, choice}, score);
    }
  }

  void resample(const ScoredLevel& level) {
    if (filter_.judges_tours()) history_.emplace_back().reserve(size_);
    particles_ = 0;
    resampler_.draw(size_, random_, [&](Offspring offspring, double /*score*/) {
      MateCell* const cells = cells_of(next_cells_, particles_);
      std::copy_n(cells_of(cells_, offspring.particle), filter_.cells_, cells);
      if (!level.level.take(static_cast<int>(offspring.choice), MateView(cells))) return;
      if (!history_.empty()) history_.back().push_back(offspring);
      ++particles_;
    });
    cells_.swap(next_cells_);
  }

  bool is_tour(std::uint32_t particle) {
    std::vector<std::uint16_t> choices(history_.size());
    for (std::size_t level = choices.size(); level-- > 0;) {
      choices[level] = static_cast<std::uint16_t>(history_[level][particle].choice);
      particle = history_[level][particle].particle;
    }
    Tour tour = filter_.sweep_.trace(choices);
    return orient(filter_.problem_, tour, random_) && stands_for_its_class(filter_.problem_, tour);
  }

  const SweepFilter& filter_;
  const std::uint32_t size_;
  Random& random_;
  std::uint32_t particles_ = 1;
  std::vector<MateCell> cells_, next_cells_;
  std::vector<std::uint16_t> allowed_;
  Resampler resampler_;
  std::vector<std::vector<Offspring>> history_;
};

std::optional<long double> SweepFilter::probe(std::uint32_t particles, Random& random,
                                              const std::function<bool()>& give_up) const {
  Population population(*this, particles, random);
  long double weight = 1;
  for (const ScoredLevel& level : levels_) {
    if (give_up()) return std::nullopt;
    weight *= population.take_level(level);
    if (weight == 0) return 0;
  }
  return weight * population.tours();
}

}  // namespace ktour::sampling
