#include "jobs/census.hpp"
#include "jobs/count_methods.hpp"
#include "jobs/estimate.hpp"

namespace ktour {
namespace {

// It tries every start, and counts each direction.
constexpr Abilities kByStart{"‹by-start›", abilities::kAnyMoves | abilities::kByStep |
                                               Features{Feature::holes, Feature::end, Feature::closed, Feature::require,
                                                        Feature::forbid, Feature::symmetry}};

void validate(const CountJob& job) {
  if (job.method == Method::join && !job.scores_tours())
    throw InputError("‹method join› counts only with ‹by› or ‹where›; use auto, search or frontier");
  if (!job.scores_tours()) require_method(job.method, {Method::search, Method::frontier}, "count");
  if (job.by_start) require_honoured(kByStart, job.problem);
  if (job.cross_check && job.storage.slice) {
    throw InputError(
        "‹cross-check› compares whole counts, so it cannot be used with ‹slice›; give it to `ktour merge`");
  }
}

// Slices in separate folders must agree, so this looks at neither memory nor a clock.
MethodChoice choose_for_slices(const CountJob& job, const Control& control) {
  if (!honours(abilities::kFrontier, job.problem)) return {Method::search};
  try {
    return {Method::frontier, plan_frontier(job, control)};
  } catch (const ResourceError& error) {
    control.say(Level::detail, "{}", marked_text(error));
    return {Method::search};
  }
}

// The method that was asked for, or else the one that the folder was begun with, or else the one that suits.
MethodChoice choose_method(const CountJob& job, const Control& control) {
  if (job.depth && job.method == Method::frontier) {
    throw InputError("‹depth› splits a search, so it cannot be used with ‹method frontier›");
  }
  if (job.depth) return {Method::search};
  if (job.method != Method::automatic) return {job.method};
  if (const auto& folder = job.storage.folder; folder && holds_run(*folder)) {
    const bool by_frontier =
        honours(abilities::kFrontier, job.problem) && method_of(read_manifest(*folder).spec) == Method::frontier;
    return {by_frontier ? Method::frontier : Method::search};
  }
  if (job.storage.slice) return choose_for_slices(job, control);
  return choose_faster_method(job, control);
}

CountResult count_by_chosen_method(const CountJob& job, const Control& control) {
  if (job.scores_tours()) return count_by_scores(job, control);
  if (std::optional<CountResult> few = count_if_few(job, control)) return std::move(*few);
  MethodChoice choice = choose_method(job, control);
  if (choice.has_no_tour) {
    return {.by_start = std::vector<mpz_class>(job.by_start ? job.problem.board.cells() : 0),
            .way = "a proof that there is no tour"};
  }
  return choice.method == Method::frontier ? count_by_frontier(std::move(choice.plan), job, control)
                                           : count_by_search(job, control);
}

// From any of its squares, a cycle runs in two directions.
std::vector<mpz_class> tours_by_start(const CountJob& job, const WorkQueue& queue) {
  if (!job.by_start) return {};
  std::vector<mpz_class> counts(queue.tours_by_start().begin(), queue.tours_by_start().end());
  for (Square cell = 0; job.problem.counts_cycles() && cell < std::ssize(counts); ++cell) {
    counts[cell] = mpz_class(queue.tours()) * (job.problem.board.is_hole(cell) ? 0 : 2);
  }
  return counts;
}

}  // namespace

RunSpec spec_for(const CountJob& job, Method method) {
  method == Method::search ? require_searchable(job.problem.board) : require_countable(job);
  RunSpec spec = spec_for("count", Problem(), job.seed, job.storage);  // it would refuse all that search does
  spec.problem = job.problem;
  spec.depth = job.depth;
  spec.options[kMethodOption] = name_of(method);
  if (job.by_start) spec.options[kByStartOption] = "";
  if (job.cross_check) spec.options[kCrossCheckOption] = "";
  return spec;
}

CountResult count_by_search(const CountJob& job, const Control& control) {
  const RunSpec spec = spec_for(job, Method::search);
  const OpenSearch search = open_search(spec, job.storage, kNoLimit, control);
  if (search.has_work()) {
    control.say(Level::note, "counting {} by search ({})", describe(job.problem, job.storage), resource_words());
    if (const auto tours = rough_count(job.problem, control)) search.source->expect(*tours);
  }
  const WorkQueue& queue = search.source->work_queue();
  if (search.run) {
    run_to_folder(*search.run, *search.source, control, [&](Checkpoint& checkpoint) {
      checkpoint.by_start = tours_by_start(job, queue);
      checkpoint.facts["nodes"] = std::to_string(queue.nodes());
    });
  } else {
    run_to_stream(spec, kNoLimit, *search.source, {}, control);
  }
  return {queue.tours(),
          tours_by_start(job, queue),
          Method::search,
          "search",
          {{"nodes", queue.nodes()}, {"depth", search.source->plan().depth}}};
}

std::string describe_count(const Problem& problem, const Storage& storage, bool by_start) {
  return describe(problem, storage) + "; " +
         (by_start && problem.counts_cycles() ? "from each square, and each direction counts"
                                              : describe_convention(problem));
}

JobForecast dry_run(const CountJob& job, const Control& control) {
  validate(job);
  if (!job.by_start && is_ruled_out_at_once(job.problem, job.storage, control)) {
    return {describe(job.problem), "search", 0, static_cast<double>(control.memory_in_use())};
  }
  if (job.scores_tours()) return forecast_by_scores(job, control);
  spec_for(job, job.method);  // refuses bad options
  const Stopwatch stopwatch;
  MethodChoice choice = choose_method(job, control);
  require_same_job(spec_for(job, choice.method), job.storage);
  if (const auto& folder = job.storage.folder;
      choice.method == Method::frontier && job.storage.slice && holds_run(*folder))
    choice.plan = plan_frontier(job, control, {.deal = read_plan({*folder}, read_manifest(*folder))});
  if (choice.has_no_tour) {
    return {describe(job.problem), "search", stopwatch.seconds(), static_cast<double>(control.memory_in_use())};
  }
  if (choice.method == Method::frontier && !choice.plan) choice.plan = plan_frontier(job, control);
  const double seconds_to_plan = stopwatch.seconds();
  JobForecast forecast = choice.plan ? forecast_frontier(*choice.plan, job, control) : forecast_search(job, control);
  forecast.problem = describe(job.problem, job.storage);
  forecast.add_seconds(seconds_to_plan);
  if (!job.cross_check) return forecast;
  const JobForecast check = choice.plan
                                ? forecast_frontier(plan_frontier(job, control, {.second_order = true}), job, control)
                                : forecast_again(job, control);
  forecast.seconds =
      forecast.seconds && check.seconds ? std::optional(*forecast.seconds + *check.seconds) : std::nullopt;
  forecast.memory_bytes = std::max(forecast.memory_bytes, check.memory_bytes);
  if (choice.plan) forecast.bytes = std::max(forecast.bytes, check.bytes);
  return forecast;
}

CountResult run_job(const CountJob& job, const Control& control) {
  const Stopwatch stopwatch;
  const Problem& problem = job.problem;
  validate(job);
  if (!job.by_start && is_ruled_out_at_once(problem, job.storage, control))
    return {.way = "a simple reason", .census = job.by ? std::optional(Census()) : std::nullopt};
  spec_for(job, job.method);  // refuses bad options before the choice takes its time
  CountResult result = count_by_chosen_method(job, control);
  if (result.method == Method::search && !job.scores_tours())
    result.work.try_emplace("nodes", 0);  // a proof may have spared it all of them
  if (job.cross_check && !job.scores_tours()) {
    if (result.checked_by.empty()) require_agreement(result, count_again(job, control), problem.board);
    constexpr std::uint64_t kStatesForARecountStep = 128;
    const std::uint64_t states = result.work.contains("states") ? result.work.at("states") : 0;
    check_by_other_code(result, job, states / kStatesForARecountStep, control);
  }
  for (const auto& [name, figure] : result.work) control.say(Level::detail, "{}: {}", name, with_commas(figure));
  const mpz_class shown = result.tours * (job.by_start && problem.counts_cycles() ? 2 : 1);
  const std::string shown_text =
      with_commas(shown.get_str()) + (result.fraction == 0 ? "" : fmt::format(" and {}", result.fraction.get_str()));
  control.say(Level::note, "counted {} by {} in {}: {}", shown_text, name_of(result.method),
              in_time(stopwatch.seconds()), describe_count(problem, job.storage, job.by_start));
  if (result.tours == 0 && !job.storage.slice) say_why_no_tour(problem, control);
  return result;
}

}  // namespace ktour
