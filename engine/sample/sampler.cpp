#include "sample/sampler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "search/search.hpp"

namespace ktour {
namespace {

using sampling::Attempt;

// Enough attempts at once to hide the waits for memory, and few enough for their notes to stay in the cache.
constexpr std::size_t kSquaresAtOnce = 1 << 16;

void start_anywhere(Tour& tour, Random& random) {
  std::ranges::rotate(tour, tour.begin() + static_cast<std::ptrdiff_t>(random.below(tour.size())));
  if (random.below(2) == 1) std::ranges::reverse(tour);
}

}  // namespace

Sampler::Sampler(Problem problem, const Control& control, Options options)
    : problem_(std::move(problem)), options_(options) {
  problem_.validate();
  require_searchable(problem_.board);
  if (options_.any_start && !problem_.counts_cycles()) {
    throw InputError(problem_.closed ? "--any-start cannot be used with a start, end, prefix or clue, which say where "
                                       "the tour begins; leave out one or the other"
                                     : "--any-start needs --closed: only a cycle can begin on any of its squares");
  }
  why_no_tour_ = find_obstacle(problem_);
  if (why_no_tour_) return;
  source_ = sampling::choose_source(problem_, options_.only, control);
  if (!source_.table) why_no_tour_ = "an exhaustive count finds none";
}

Tour Sampler::draw(std::uint64_t seed, std::uint64_t index) const { return draw(seed, {&index, 1}, {}).front(); }

std::vector<Tour> Sampler::draw(std::uint64_t seed, std::span<const std::uint64_t> indexes,
                                const Control& control) const {
  if (why_no_tour_) throw InputError("there is no tour to draw: " + *why_no_tour_);
  const std::size_t at_once = kSquaresAtOnce / problem_.length();
  std::vector<Tour> tours(indexes.size());
  std::vector<Attempt> attempts;
  std::vector<std::size_t> places;  // of each attempt's tour
  for (std::size_t next = 0; next < indexes.size() || !attempts.empty();) {
    control.throw_if_stopped();
    for (; next < indexes.size() && attempts.size() < at_once; ++next) {
      attempts.push_back({Random(seed, indexes[next]), {}});
      places.push_back(next);
    }
    source_.table->attempt(attempts);
    std::size_t failed = 0;
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      if (source_.accept(problem_, attempts[i])) {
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
  return tours;
}

std::string Sampler::describe() const {
  const char* table = "the search tree's counts";
  if (method() == sampling::Method::degrees) table = "a table of degree patterns";
  if (method() == sampling::Method::pairings) table = "a table of pairings";
  return fmt::format("{} ({}), about {} a tour", table, in_bytes(bytes()),
                     counted(static_cast<std::uint64_t>(std::llround(attempts_per_tour())), "attempt"));
}

}  // namespace ktour
