#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "census/survey.hpp"
#include "sample/choose_table.hpp"

namespace ktour {

struct SamplerOptions {
  bool any_start = false;  // a cycle starts on a random square, in a random direction, and not in its canonical form
  std::optional<sampling::TableKind> only;  // the kind of table to use; by default, the best for the problem
};

// Draws tours, each exactly uniform over those that the problem counts, by rejection: it makes attempts until one is
// accepted, and in an attempt every tour has the same chance.
class Sampler {
 public:
  // Throws InputError if the problem cannot be sampled with these options. It takes no time.
  static void validate(const Problem& problem, const SamplerOptions& options);

  // Builds the tables. Throws ResourceError if they would pass the memory cap, if no table can serve the problem, or if
  // a trial finds next to no tour that meets its `where`.
  Sampler(Problem problem, const Control& control, SamplerOptions options = {});

  const Problem& problem() const { return problem_; }

  // Why there is nothing to draw, if the problem has no tour.
  const std::optional<std::string>& why_no_tour() const { return why_no_tour_; }

  // A tour depends only on the problem, the seed and its index. Any thread may call this. Each tour is several
  // times faster if a call draws a hundred or more. Throws Stopped.
  std::vector<Tour> draw(std::uint64_t seed, std::span<const std::uint64_t> indexes, const Control& control) const;

  sampling::TableKind table_kind() const { return chosen_.kind; }
  double attempts_per_tour() const { return chosen_.attempts_per_tour; }
  // Multiplied by the share of attempts that succeed, this is the number of tours.
  long double tours_if_none_failed() const;
  // The number of tours by the trial that chose the table: good to a small factor, and at most 1e300.
  double rough_tours() const;
  // Over all calls of draw that have returned.
  std::uint64_t attempts() const { return attempts_; }
  std::uint64_t tours_drawn() const { return tours_drawn_; }
  // "a table of degree patterns (72 MB), about 4 attempts a tour".
  std::string describe() const;
  // The memory that drawing this many tours in one call takes, the tours included.
  double bytes_to_draw(std::size_t tours) const;

 private:
  void prepare_for_conditions(const Control& control);
  std::vector<bool> attempt(std::span<sampling::Attempt> attempts) const;

  Problem problem_;
  Problem unscored_;              // whose tours the table has
  std::optional<Survey> survey_;  // if the problem has conditions on statistics
  SamplerOptions options_;
  sampling::ChosenTable chosen_;
  std::optional<std::string> why_no_tour_;
  mutable std::atomic<std::uint64_t> attempts_ = 0, tours_drawn_ = 0;
};

}  // namespace ktour
