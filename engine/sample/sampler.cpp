#include "sample/sampler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "board/features.hpp"
#include "graph/conventions.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

using sampling::Attempt;

// Enough attempts at once to hide the waits for memory, and few enough to stay in the cache.
constexpr std::size_t kSquaresAtOnce = 1 << 16;

void start_anywhere(Tour& tour, Random& random) {
  std::rotate(tour.begin(), tour.begin() + static_cast<std::ptrdiff_t>(random.below(tour.size())), tour.end());
  if (random.below(2) == 1) std::ranges::reverse(tour);
}

}  // namespace

void Sampler::validate(const Problem& problem, const SamplerOptions& options) {
  problem.validate();
  require_searchable(problem.board);
  require_honoured(abilities::kSample, problem);
  if (options.any_start && !problem.counts_cycles()) {
    throw InputError(problem.closed ? "‹any-start› cannot be used with a start, end, prefix or clue, which say where "
                                      "the tour begins; leave out one or the other"
                                    : "‹any-start› needs ‹closed›: only a cycle can begin on any of its squares");
  }
}

Sampler::Sampler(Problem problem, const Control& control, SamplerOptions options)
    : problem_(std::move(problem)), unscored_(without_scores(problem_)), options_(options) {
  validate(problem_, options_);
  why_no_tour_ = find_obstacle(problem_);
  if (why_no_tour_) return;
  chosen_ = sampling::choose_table(unscored_, options_.only, control);
  if (!chosen_.table) why_no_tour_ = "an exhaustive count finds none";
  if (chosen_.table && !problem_.where.empty()) prepare_for_conditions(control);
}

// A tour that fails a condition is one more failed attempt, so the rest stay uniform. The trial is the same every time.
void Sampler::prepare_for_conditions(const Control& control) {
  constexpr std::uint64_t kEnough = 20, kFewest = 3, kMostSquares = 1 << 27;
  if (survey_.emplace(problem_, Question()).is_settled()) {
    why_no_tour_ = "no tour of this board can have " + name_of(problem_.where);
    return;
  }
  std::uint64_t made = 0, met = 0;
  while (met < kEnough && made * problem_.length() < kMostSquares) {
    control.throw_if_stopped();
    std::vector<Attempt> attempts;
    while (attempts.size() < kSquaresAtOnce / problem_.length()) attempts.push_back({Random(0, made++), {}});
    met += std::ranges::count(attempt(attempts), true);
  }
  if (met < kFewest) {
    throw ResourceError(
        fmt::format("‹where› is too rare to sample: {} of {} gave a tour with {}. `ktour enumerate` lists such "
                    "tours, and `ktour count` counts them",
                    met, counted(made, "attempt"), name_of(problem_.where)));
  }
  chosen_.attempts_per_tour = static_cast<double>(made) / static_cast<double>(met);
}

// Returns which of them are tours.
std::vector<bool> Sampler::attempt(std::span<Attempt> attempts) const {
  chosen_.attempt(attempts);
  std::vector<bool> is_tour;
  std::vector<Square> rows;
  for (Attempt& one : attempts) {
    is_tour.push_back(chosen_.accept(unscored_, one));
    if (survey_ && is_tour.back()) rows.insert(rows.end(), one.tour.begin(), one.tour.end());
  }
  if (!survey_) return is_tour;
  const auto verdicts = survey_->test(rows, survey_->ranges());
  for (std::size_t i = 0, row = 0; i < attempts.size(); ++i) is_tour[i] = is_tour[i] && verdicts[row++].has_value();
  return is_tour;
}

std::vector<Tour> Sampler::draw(std::uint64_t seed, std::span<const std::uint64_t> indexes,
                                const Control& control) const {
  if (why_no_tour_) throw InputError("there is no tour to draw: " + *why_no_tour_);
  const std::size_t at_once = kSquaresAtOnce / problem_.length();
  std::vector<Tour> tours(indexes.size());
  std::vector<Attempt> attempts;
  std::vector<std::size_t> places;  // of each attempt's tour
  std::uint64_t made = 0;
  for (std::size_t next = 0; next < indexes.size() || !attempts.empty();) {
    control.throw_if_stopped();
    for (; next < indexes.size() && attempts.size() < at_once; ++next) {
      attempts.push_back({Random(seed, indexes[next]), {}});
      places.push_back(next);
    }
    const std::vector<bool> is_tour = attempt(attempts);
    made += attempts.size();
    std::size_t failed = 0;
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      if (is_tour[i]) {
        if (options_.any_start) start_anywhere(attempts[i].tour, attempts[i].random);
        tours[places[i]] = std::move(attempts[i].tour);
      } else {
        attempts[failed] = {attempts[i].random, {}};
        places[failed++] = places[i];
      }
    }
    attempts.erase(attempts.begin() + static_cast<std::ptrdiff_t>(failed), attempts.end());
    places.resize(failed);
  }
  attempts_ += made;
  tours_drawn_ += tours.size();
  return tours;
}

double Sampler::bytes_to_draw(std::size_t tours) const {
  const std::size_t at_once = std::min(tours, kSquaresAtOnce / problem_.length());
  const std::size_t bytes_of_tour = 2 * sizeof(Tour) + problem_.length() * sizeof(Square);
  return static_cast<double>(tours * bytes_of_tour) + static_cast<double>(at_once) * Attempt::bytes(problem_.length());
}

long double Sampler::tours_if_none_failed() const {
  if (!chosen_.table) return 0;
  const long double tickets = std::exp2(static_cast<long double>(chosen_.table->log2_tickets())) *
                              (chosen_.balance ? chosen_.balance->classes_per_kept_tour() : 1);
  if (table_kind() != sampling::TableKind::search) return tickets * directions_counted(problem_);
  return problem_.ignores_direction() && problem_.length() > 1 ? tickets / 2 : tickets;
}

double Sampler::rough_tours() const {
  return static_cast<double>(std::min(1e300L, tours_if_none_failed() / attempts_per_tour()));
}

std::string Sampler::describe() const {
  const char* table = "the search tree's counts";
  if (table_kind() == sampling::TableKind::degrees) table = "a table of degree patterns";
  if (table_kind() == sampling::TableKind::pairings) table = "a table of pairings";
  return fmt::format("{} ({}), about {} a tour", table, in_bytes(chosen_.table ? chosen_.table->bytes() : 0),
                     counted(static_cast<std::uint64_t>(std::llround(attempts_per_tour())), "attempt"));
}

}  // namespace ktour
