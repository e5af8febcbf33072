#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sample/choose.hpp"

namespace ktour {

// Draws tours, each exactly uniform over those that the problem counts. It makes attempts until one is accepted; every
// tour has the same chance in an attempt, and so in the end.
class Sampler {
 public:
  struct Options {
    bool any_start = false;  // a cycle starts on a random square, in a random direction, and not in its canonical form
    std::optional<sampling::Method> only;  // by default, the best for the problem
  };

  // Throws InputError if the problem cannot be sampled with these options. It takes no time.
  static void validate(const Problem& problem, const Options& options);

  // Builds the tables. Throws ResourceError if they would pass the memory cap, or if no method can reach the problem.
  Sampler(Problem problem, const Control& control, Options options);
  Sampler(Problem problem, const Control& control) : Sampler(std::move(problem), control, Options()) {}

  const Problem& problem() const { return problem_; }

  // Why there is nothing to draw, if the problem has no tour.
  const std::optional<std::string>& why_no_tour() const { return why_no_tour_; }

  // A tour depends only on the problem, the seed and its index. Any thread may call these; the problem has a tour.
  Tour draw(std::uint64_t seed, std::uint64_t index) const;
  // Several times faster for each tour, from a hundred or so on. Throws Stopped.
  std::vector<Tour> draw(std::uint64_t seed, std::span<const std::uint64_t> indexes, const Control& control) const;

  sampling::Method method() const { return source_.method; }
  double attempts_per_tour() const { return source_.attempts_per_tour; }
  // How many tours there would be if every attempt succeeded. Times the share that does, it is the true number.
  long double tours_if_none_failed() const;
  // By the trial that chose the method: good to a small factor, and at most 1e300.
  double rough_tours() const;
  // Over all calls of draw that have returned.
  std::uint64_t attempts() const { return attempts_; }
  std::uint64_t tours_drawn() const { return tours_drawn_; }
  // "a table of degree patterns (72 MB), about 4 attempts a tour".
  std::string describe() const;
  double bytes() const { return source_.table ? source_.table->bytes() : 0; }

 private:
  Problem problem_;
  Options options_;
  sampling::Source source_;
  std::optional<std::string> why_no_tour_;
  mutable std::atomic<std::uint64_t> attempts_ = 0, tours_drawn_ = 0;
};

}  // namespace ktour
