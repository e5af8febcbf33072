#include "jobs/tour_numbers.hpp"

#include <tbb/parallel_for.h>

#include "base/headroom.hpp"
#include "check/check.hpp"
#include "frontier/frontier.hpp"
#include "jobs/stored_run.hpp"

namespace ktour {
namespace {

// Throws SlowNumbering unless the problems can be counted soon.
std::vector<FrontierCount> plan_counts(const std::vector<Problem>& problems, Patience patience,
                                       const Control& control) {
  std::vector<FrontierCount> counts;
  FrontierForecast all;
  for (const Problem& problem : problems) {
    control.throw_if_stopped();
    try {
      counts.emplace_back(problem, FrontierOptions{.memory = control.memory, .host_bytes = control.host_bytes});
      all += counts.back().forecast(control.memory);
    } catch (const ResourceError&) {  // far too wide
      all.fits = false;
    }
    if (!all.fits || !patience.allows(all.seconds)) break;
  }
  patience.require(all.fits ? all.seconds : INFINITY, all.bytes, control);
  return counts;
}

const Problem& fit_to_number(const Problem& problem) {
  require_searchable(problem.board);
  require_honoured({"a tour's number, which is its place in the join's order,", abilities::kJoin.honoured}, problem);
  return problem;
}

int most_choices(const Problem& problem) { return std::max(1, Graph(problem).max_degree()); }

}  // namespace

TourNumbers::TourNumbers(const Problem& problem, std::uint64_t seed, const Control& control, Patience patience)
    : source_(fit_to_number(problem), seed), patience_(patience), first_(source_.walk()) {
  if (!first_.exhausted() && is_proved_to_have_no_tour(problem, control)) {
    source_.rule_out();
    first_ = source_.walk();
  }
  while (!first_.exhausted() && !first_.find_stem()) control.throw_if_stopped();
  mpz_ui_pow_ui(most_tours_.get_mpz_t(), most_choices(problem), problem.length());
  most_tours_ = first_.exhausted() ? mpz_class(0) : most_tours_ * problem.length();
}

const mpz_class& TourNumbers::tours_under(const join::StemWalk& walk, const Control& control) {
  if (const auto known = tours_under_.find(walk.path()); known != tours_under_.end()) return known->second;
  mpz_class tours;
  for (FrontierCount& planned : plan_counts(walk.problems_under(), patience_, control)) {
    FrontierCount count = std::move(planned);  // so that its tables are freed before the next
    count.work(control.quiet());
    tours += count.result().count;
  }
  return tours_under_[walk.path()] = tours;
}

StemNumbers& TourNumbers::numbers_at(const join::StemWalk& walk) {
  std::optional<StemNumbers>& kept = walk.path() == first_.path() ? first_stem_ : latest_stem_;
  if (kept && kept->stem() == walk.path()) return *kept;
  const auto count_stem = [this, walk](const Control& control) { return tours_under(walk, control); };
  return kept.emplace(source_.cuts_of(walk), count_stem, patience_);
}

mpz_class TourNumbers::count(const Control& control) {
  if (first_.exhausted()) return 0;
  join::StemWalk walk = first_;
  walk.skip();
  if (walk.exhausted()) return numbers_at(first_).total(control);
  walk.go_to({});
  return tours_under(walk, control);
}

// The counts grow as the walk nears the root, and it would take long to come to the one that is too slow. So this
// guesses how near it must come, as if each square multiplied the tours by just over half of the most choices.
void TourNumbers::require_in_reach(const mpz_class& number, std::uint64_t in_first_stem, const Control& control) {
  std::vector<join::StemStep> steps = first_.steps();
  mpz_class tours = std::max<std::uint64_t>(1, in_first_stem);
  const int growth = (most_choices(problem()) + 1) / 2 + 1;
  while (!steps.empty() && (tours *= growth) < number) steps.pop_back();
  join::StemWalk walk = first_;
  walk.go_to(steps);
  if (!walk.is_on_stem() && !tours_under_.contains(walk.path()))
    plan_counts(walk.problems_under(), patience_, control.quiet());
}

std::optional<JoinPlace> TourNumbers::place_of(mpz_class number, const Control& control) {
  if (number >= most_tours_) return std::nullopt;
  if (!number.fits_ulong_p()) require_in_reach(number, UINT64_MAX, control);  // without counting the first stem
  if (std::optional<JoinPlace> place = numbers_at(first_).place_of(number, control)) return place;
  require_in_reach(number, numbers_at(first_).total(control), control);
  number -= numbers_at(first_).total(control);
  join::StemWalk walk = first_;
  for (walk.skip(); !walk.exhausted();) {
    if (const mpz_class& tours = tours_under(walk, control); number >= tours) {
      number -= tours;
      walk.skip();
    } else if (walk.is_on_stem()) {
      return numbers_at(walk).place_of(number, control).value();
    } else {
      walk.step_down();
    }
  }
  return std::nullopt;
}

void TourNumbers::fetch(const mpz_class& first, std::uint64_t count, const BatchVisitor& visit,
                        const Control& control) {
  const std::optional<JoinPlace> place = count > 0 ? place_of(first, control) : std::nullopt;
  if (!place) return;
  for (source_.go_to(*place); count > 0 && !source_.exhausted();) {
    control.throw_if_stopped();
    const std::unique_ptr<Quantum> quantum = source_.begin_quantum();
    quantum->run();
    source_.finish_quantum(*quantum);
    for (const TourBundle& bundle : quantum->bundles) {
      const std::uint64_t taken = std::min<std::uint64_t>(count, bundle.size);
      if (taken > 0) bundle.visit(0, taken, visit);
      count -= taken;
    }
  }
}

bool TourNumbers::pick(std::span<const mpz_class> numbers, const std::function<void(std::size_t, const Tour&)>& take,
                       const Control& control) {
  std::vector<JoinPlace> places;
  for (const mpz_class& number : numbers) {
    const std::optional<JoinPlace> place = place_of(number, control);
    if (!place) return false;
    places.push_back(*place);
  }
  std::atomic<std::size_t> next = 0;
  const int workers = threads_within(spare_bytes(control), 4 * static_cast<double>(source_.bytes_per_quantum()));
  tbb::parallel_for(std::size_t{0}, std::min<std::size_t>(workers, places.size()), [&](std::size_t /*worker*/) {
    Tour tour;
    for (std::uint64_t i = 0, effort = 0; (i = next++) < places.size(); take(i, tour)) {
      control.throw_if_stopped();
      const auto& [stem, position, before] = places[i];
      join::CutProduct(*stem->remainder, stem->cut_at(position).value(), effort)
          .expand(active_isa(), before, 1, [&](const TourBatch& batch) { batch.copy_tour(0, tour); });
    }
  });
  return true;
}

mpz_class TourNumbers::number_of(std::span<const Square> squares, const Control& control) {
  if (const auto fault = Verifier(problem()).check(squares))
    throw InputError("that is no tour of the problem: " + fault->why);
  const Tour tour = canonical_form(problem(), squares);
  const auto opens_tour = [&](const Tour& path) { return std::equal(path.begin(), path.end(), tour.begin()); };
  if (opens_tour(first_.path())) return numbers_at(first_).number_of(tour, control);
  // The way to the tour passes all that is under the first path's last step after the two part.
  std::vector<join::StemStep> steps = first_.steps();
  steps.resize(std::ranges::mismatch(first_.path(), tour).in1 - first_.path().begin() + 1);
  join::StemWalk walk = first_;
  walk.go_to(steps);
  for (mpz_class before = 0; !walk.exhausted();) {
    if (!opens_tour(walk.path())) {
      before += tours_under(walk, control);
      walk.skip();
    } else if (walk.is_on_stem()) {
      return before + numbers_at(walk).number_of(tour, control);
    } else {
      walk.step_down();
    }
  }
  throw Error("a tour is missing from the join's order");
}

}  // namespace ktour
