#include "jobs/census.hpp"

#include "census/scored_join.hpp"
#include "estimate/path_filter.hpp"
#include "jobs/count_methods.hpp"
#include "jobs/trial.hpp"

namespace ktour {
namespace {

using Goal = Question::Goal;

// The keys of a statistic in RunSpec::options. A solve has no folder, so only the first is ever stored.
constexpr std::pair<const char*, Goal> kGoalOptions[] = {
    {kByOption, Goal::census}, {"minimize", Goal::least}, {"maximize", Goal::greatest}};

// An estimate that is the same every time.
double rough_tours(const Problem& problem, const Control& control) {
  constexpr std::uint64_t kProbes = 4;
  const Problem unscored = without_scores(problem);
  if (find_obstacle(unscored)) return 0;
  const PathFilter paths(unscored);
  return as_double(mean_of_probes({&paths, 2 * paths.least_particles()}, 0, kProbes, INFINITY, control.quiet()).tours);
}

// Whether few of the first tours of the search meet the conditions, and it has more.
bool is_rare_in_search(const Problem& problem, const Control& control) {
  constexpr std::uint64_t kToursToTry = 200'000, kEnough = 20, kMostQuanta = 20'000;
  SearchSource search({"count", problem}, control);
  for (std::uint64_t quanta = 0; search.work_queue().tours() < kToursToTry && quanta < kMostQuanta; ++quanta) {
    if (search.tours_counted() >= kEnough || search.exhausted()) return false;
    control.throw_if_stopped();
    const std::unique_ptr<Quantum> quantum = search.begin_quantum();
    quantum->run();
    search.finish_quantum(*quantum);
  }
  return search.tours_counted() < kEnough;
}

// A run's source, with its folder if it has one.
struct OpenSurvey {
  OpenSurvey(const RunSpec& spec, const Storage& storage, const Control& control) {
    if (method_of(spec) == Method::join) {
      run = open_folder(spec, storage);
      const auto [slice, slices] = slice_of(storage);
      auto join = std::make_unique<ScoredJoin>(spec.problem, question_of(spec), spec.seed, control, slice, slices);
      if (!join->exhausted() && is_proved_to_have_no_tour(spec.problem, control)) join->rule_out();
      survey = join->survey();
      source = std::move(join);
    } else {
      OpenSearch search = open_search(spec, storage, kNoLimit, control);
      run = std::move(search.run);
      survey = search.source->survey();
      source = std::move(search.source);
    }
    if (run) survey->add(census_of(run->checkpoint()));
  }

  void finish(const RunSpec& spec, const Control& control) const {
    if (!run) return void(run_to_stream(spec, kNoLimit, *source, {}, control));
    run_to_folder(*run, *source, control, [&](Checkpoint& next) { next.facts[kCensusFact] = survey->census().text(); });
  }

  std::unique_ptr<RunFolder> run;
  std::unique_ptr<TourSource> source;
  Survey* survey = nullptr;
};

RunSpec census_spec(const CountJob& job, const Control& control) {
  const char* const asked = job.by ? "by" : "where";
  require_method(job.method, {Method::search, Method::join}, fmt::format("count with ‹{}›", asked));
  refuse_with(fmt::format("‹{}›", asked), {{job.by_start, "by-start"}});
  if (job.by) require_defined(*job.by, job.problem);
  if (job.depth && job.method == Method::join)
    throw InputError("‹depth› splits a search, so it cannot be used with ‹method join›");
  RunSpec spec = spec_for(job, Method::search);
  if (job.by) spec.options[kByOption] = name_of(*job.by);
  Method method = job.depth ? Method::search : job.method;
  if (const auto& folder = job.storage.folder; method == Method::automatic && folder && holds_run(*folder)) {
    const RunSpec begun = read_manifest(*folder).spec;
    method = method_of(begun) == Method::join && begun.problem == job.problem ? Method::join : Method::search;
  }
  spec.options[kMethodOption] = name_of(method_for(job.problem, question_of(spec), method, control));
  if (const auto reason = job.cross_check ? ScoredJoin::why_not(job.problem, question_of(spec)) : std::nullopt)
    throw InputError(fmt::format("‹cross-check› with ‹{}› compares the search with the join, but {}", asked, *reason));
  return spec;
}

// The other of the two methods.
RunSpec second_spec(RunSpec spec) {
  const bool by_join = method_of(spec) == Method::search && !ScoredJoin::is_trivial(spec.problem);
  spec.options[kMethodOption] = name_of(by_join ? Method::join : Method::search);
  return spec;
}

// By the speeds of a fast core, so that what is refused is surely long.
void refuse_if_out_of_reach(const RunSpec& spec, const Control& control) {
  const double tours = rough_tours(spec.problem, control);
  const double seconds = on_all_threads(tours / (method_of(spec) == Method::join ? 3e10 : 3e7));
  if (seconds <= kMostSecondsUnasked || Survey(spec.problem, question_of(spec)).is_settled()) return;
  throw ResourceError(
      fmt::format("scoring the {} is out of easy reach, so it was not begun.\n"
                  "  There are very roughly {:.0e} tours, which would take over {}.\n"
                  "  ‹method {}› goes ahead anyway; ‹out› and ‹slice› share that work out.",
                  describe(without_scores(spec.problem)), tours, in_time(seconds), name_of(method_of(spec))));
}

std::string way_of(const RunSpec& spec) {
  return method_of(spec) == Method::join ? "the join, which adds up half boards" : "search, with each tour scored";
}

}  // namespace

Question question_of(const RunSpec& spec) {
  for (const auto& [option, goal] : kGoalOptions) {
    if (spec.options.contains(option)) return {goal, parse_statistic(spec.options.at(option))};
  }
  return {spec.writes_tours() ? Goal::list : spec.options.contains("any") ? Goal::any : Goal::count};
}

// The join pays for every cut, and the search for every tour. Where a few tours will do, the search is more varied.
Method method_for(const Problem& problem, const Question& question, Method asked, const Control& control) {
  constexpr double kToursLikeACut = 20, kFewTours = 1e5;
  const std::optional<std::string> no_join = ScoredJoin::why_not(problem, question);
  if (no_join && asked == Method::join) throw InputError(*no_join + "; use ‹method search›");
  if (no_join || asked == Method::search || ScoredJoin::is_trivial(problem)) return Method::search;
  if (asked == Method::join) return asked;
  const ScoredJoin join(problem, question, 0, control);
  const auto& [stem, cuts] = join.first_stem();
  const bool wants_all = question.goal == Goal::count || question.goal == Goal::census;
  const bool has_one_stem = stem.size() <= std::max<std::size_t>(1, problem.prefix().size());
  if (cuts == 0 || (!wants_all && !has_one_stem)) return Method::search;
  const double tours = rough_tours(search::subproblem(without_scores(problem), stem), control);
  if (tours < kToursLikeACut * static_cast<double>(cuts) + kFewTours) return Method::search;
  return wants_all || question.seeks_extreme() || is_rare_in_search(problem, control) ? Method::join : Method::search;
}

bool check_total(const Problem& problem, const mpz_class& tours, double seconds, const Control& control) {
  constexpr double kSecondsAlways = 0.1, kShareOfTime = 0.1;
  const CountJob count{without_scores(problem)};
  if (!problem.where.empty() || !honours(abilities::kFrontier, count.problem)) return false;
  mpz_class by_frontier;
  try {
    FrontierCount plan = plan_frontier(count, control.quiet());
    const FrontierForecast forecast = plan.forecast(control.memory);
    if (!forecast.fits || on_all_threads(forecast.seconds) > kSecondsAlways + kShareOfTime * seconds) return false;
    by_frontier = count_by_frontier(std::move(plan), count, control.quiet()).tours;
  } catch (const ResourceError&) {
    return false;  // the board is too wide, or the cap too tight
  }
  if (by_frontier != tours) {
    throw ResourceError(
        fmt::format("the census has {} tours, but the frontier method counts {}. One of them is wrong; "
                    "please report this",
                    tours.get_str(), by_frontier.get_str()));
  }
  control.say(Level::note, "the total agrees with a count by the frontier method");
  return true;
}

CountResult count_by_scores(const CountJob& job, const Control& control) {
  const Stopwatch stopwatch;
  const RunSpec spec = census_spec(job, control);
  const bool has_begun = job.storage.folder && holds_run(*job.storage.folder);
  if (job.method == Method::automatic && !job.depth && !job.storage.slice && !has_begun)
    refuse_if_out_of_reach(spec, control);
  const OpenSurvey open(spec, job.storage, control);
  if (!open.run || !open.run->checkpoint().complete()) {
    control.say(Level::note, "counting {}{} by {} ({})", describe(job.problem, job.storage),
                job.by ? ", for each value of " + name_of(*job.by) + "," : "", name_of(method_of(spec)),
                resource_words());
  }
  open.finish(spec, control);
  CountResult result{.tours = open.survey->tours(), .method = method_of(spec), .way = way_of(spec)};
  if (job.by) result.census = open.survey->census();
  if (job.cross_check) {
    const RunSpec second = second_spec(spec);
    const OpenSurvey again(second, {}, control);
    again.finish(second, control);
    if (again.survey->census().tours_by_value != open.survey->census().tours_by_value)
      throw ResourceError("the cross-check failed: the search and the join disagree. Please report this");
    result.checked_by = way_of(second);
    control.say(Level::note, "cross-check passed: {} agrees with {}", result.way, result.checked_by);
  }
  const double seconds = open.run ? open.run->checkpoint().seconds : stopwatch.seconds();
  result.is_total_checked = !job.storage.slice && check_total(job.problem, result.tours, seconds, control);
  return result;
}

JobForecast forecast_by_scores(const CountJob& job, const Control& control) {
  constexpr double kSecondsToEstimate = 0.3, kSecondsOfTrial = 2, kCheckpointBytes = 16e3;
  const RunSpec first = census_spec(job, control);
  require_same_job(first, job.storage);
  const Control quiet = control.quiet();
  const Estimate all = estimate_tours(without_scores(job.problem), job.seed, kSecondsToEstimate, quiet);
  JobForecast forecast{describe(job.problem, job.storage), std::string(name_of(method_of(first))), 0};
  forecast.bytes = job.storage.folder ? kCheckpointBytes : 0;
  for (const RunSpec& spec : job.cross_check ? std::vector{first, second_spec(first)} : std::vector{first}) {
    const OpenSurvey open(spec, {}, quiet);
    const Trial trial(spec, *open.source, TrialTerms::one_leg(kSecondsOfTrial), control);
    const auto* const search = dynamic_cast<const SearchSource*>(open.source.get());
    // Cuts differ far more in their tours than tours do in their time.
    const double tours = search != nullptr           ? static_cast<double>(search->work_queue().tours())
                         : job.problem.where.empty() ? trial.tours()
                                                     : 0;
    const double share = trial.finished()                 ? 1
                         : tours > 0 && all.successes > 0 ? std::min(1.0, tours / as_double(all.tours))
                                                          : trial.share_done();
    share > 0 ? forecast.add_seconds(trial.seconds() / share / slice_of(job.storage).of) : forecast.seconds.reset();
    forecast.memory_bytes = std::max(forecast.memory_bytes, trial.memory_bytes());
  }
  return forecast;
}

bool has_no_tour_that_meets(const Problem& problem, const Control& control) {
  constexpr double kFewTours = 1e8;
  return !problem.where.empty() && rough_tours(problem, control) < kFewTours &&
         !solve_by_scores({problem}, control.quiet()).found();
}

Solution solve_by_scores(const SolveJob& job, const Control& control) {
  const Problem& problem = job.problem;
  const char* const asked = !job.extreme ? "where" : job.extreme->is_greatest ? "maximize" : "minimize";
  refuse_with(fmt::format("‹{}›", asked), {{job.move_order.has_value(), "move-order"}});
  if (job.method != Method::automatic)
    throw InputError(fmt::format("‹method {}› cannot be used with ‹{}›; leave it out", name_of(job.method), asked));
  if (job.extreme) require_defined(job.extreme->statistic, problem);
  if (const std::optional<std::string> obstacle = find_obstacle(problem)) return Solution::none(*obstacle);
  if (!is_searchable(problem.board)) {
    throw InputError(fmt::format("‹{}› scores tours as they are listed, which is not done on a board as large as {}",
                                 asked, describe(problem.board)));
  }
  RunSpec spec = spec_for("count", problem, job.seed, Storage());
  spec.options[job.extreme ? asked : "any"] = job.extreme ? name_of(job.extreme->statistic) : "";
  spec.options[kMethodOption] = name_of(method_for(problem, question_of(spec), Method::automatic, control));
  const OpenSurvey open(spec, {}, control);
  control.say(job.extreme ? Level::note : Level::detail, "scoring the {} by {} ({})", describe(problem),
              name_of(method_of(spec)), resource_words());
  Control without_tours = control;  // a bound passes over most tours, so their number would mislead
  without_tours.on_progress = [&](const Progress& progress) { control.report({progress.share}); };
  const Census& found = open.survey->census();
  Solution best;
  try {
    open.finish(spec, without_tours);
  } catch (const Stopped&) {
    if (found.empty()) throw;
    best.is_proved = false;
  }
  if (found.empty()) return Solution::exhausted();
  const bool is_greatest = job.extreme && job.extreme->is_greatest;
  best.tour = is_greatest ? found.greatest : found.least;
  if (job.extreme) best.value = is_greatest ? found.range().most : found.range().least;
  return best;
}

}  // namespace ktour
