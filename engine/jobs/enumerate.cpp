#include "census/scored_join.hpp"
#include "jobs/census.hpp"
#include "jobs/estimate.hpp"
#include "jobs/join_hint.hpp"
#include "jobs/move_order_source.hpp"
#include "jobs/tour_numbers.hpp"
#include "jobs/tour_writer.hpp"
#include "jobs/trial.hpp"

namespace ktour {
namespace {

double as_number(const mpz_class& tours) { return tours > 1e300 ? 1e300 : tours.get_d(); }

RunSpec listing_spec(const EnumerateJob& job, Method method) {
  RunSpec spec = spec_for("enumerate", job.problem, job.seed, job.output);
  spec.depth = job.depth;
  if (method == Method::join) spec.options[kMethodOption] = name_of(method);
  return spec;
}

std::uint64_t list_in_move_order(const EnumerateJob& job, const RunSpec& spec, const Control& control) {
  control.say(Level::note, "listing {} in the order of plain backtracking", describe(job.problem));
  MoveOrderSource source(job.problem, *job.move_order);
  return TourWriter{spec, job.output, nullptr, control}.drop_and_write(source, "");
}

// About how many tours the problem has, unless the listing is too brief for that to matter.
std::optional<double> tours_to_expect(const TourWriter& writer) {
  constexpr std::uint64_t kBrief = 1'000'000;
  return writer.quota() > kBrief ? rough_count(writer.spec.problem, writer.control) : std::nullopt;
}

void announce(const TourWriter& writer, Method method, std::optional<double> tours) {
  writer.control.say(Level::note, "listing {} by {} ({})", describe(writer.spec.problem, writer.output.storage),
                     name_of(method), resource_words());
  constexpr double kMostSkipped = 0.8;  // beyond that, an estimate says little of what is left
  const double skip = as_number(writer.output.skip);
  tours = tours && skip <= kMostSkipped * *tours ? std::optional(*tours - skip) : std::nullopt;
  writer.announce_bytes(tours ? std::optional(*tours / slice_of(writer.output.storage).of) : std::nullopt);
}

std::uint64_t list_by_search(const EnumerateJob& job, const RunSpec& spec, const Control& control) {
  const OpenSearch search = open_search(spec, job.output.storage, job.output.limit.value_or(kNoLimit), control);
  const Control hinting = hinting_at_join(spec, job.output.storage, control);
  const TourWriter writer{spec, job.output, search.run.get(), hinting};
  if (search.has_work()) {
    const std::optional<double> tours = tours_to_expect(writer);
    if (tours) search.source->expect(*tours);
    announce(writer, Method::search, tours);
  }
  const bool may_join = honours(abilities::kJoin, job.problem);
  return writer.drop_and_write(*search.source, may_join ? "; ‹method join›, in its own order, skips by counting" : "");
}

// A join would have to try every cut of every stem to see that there is no tour, so it asks first.
std::unique_ptr<JoinSource> open_join(const EnumerateJob& job, const Control& control) {
  const Slice slice = slice_of(job.output.storage);
  auto source = job.problem.where.empty()
                    ? std::make_unique<JoinSource>(job.problem, job.seed, slice.number, slice.of)
                    : std::make_unique<ScoredJoin>(job.problem, Question(), job.seed, control, slice.number, slice.of);
  if (!source->exhausted() && is_proved_to_have_no_tour(job.problem, control)) source->rule_out();
  return source;
}

void skip_by_counting(JoinSource& source, const EnumerateJob& job, Patience patience, const Control& control) {
  if (job.output.skip == 0 || source.exhausted()) return;
  const auto place = TourNumbers(job.problem, job.seed, control, patience).place_of(job.output.skip, control);
  place ? source.go_to(*place) : source.rule_out();
}

std::uint64_t list_by_join(const EnumerateJob& job, const RunSpec& spec, const Control& control) {
  const auto open_run = [&] { return open_folder(spec, job.output.storage, job.output.limit.value_or(kNoLimit)); };
  // A skip that is refused must leave no folder behind. A run that has written a tour knows its place.
  std::unique_ptr<RunFolder> run;
  if (job.output.skip == 0 || (job.output.storage.folder && holds_run(*job.output.storage.folder))) run = open_run();
  const std::unique_ptr<JoinSource> source = open_join(job, control);
  try {
    if (!run || (run->checkpoint().tours == 0 && !run->checkpoint().exhausted))
      skip_by_counting(*source, job, {}, control);
  } catch (const Stopped&) {
    if (!run) run = open_run();
    if (run) run->finish();  // which says how to go on
    throw;
  }
  if (!run) run = open_run();
  const TourWriter writer{spec, job.output, run.get(), control};
  if (writer.has_work() && !source->exhausted()) announce(writer, Method::join, tours_to_expect(writer));
  return writer.write(*source);
}

// The method that was asked for, or else the one that the folder was begun with, or else the search.
// A rare condition on statistics is left to the join, which passes over most tours unseen.
Method choose_method(const EnumerateJob& job, const Control& control) {
  require_method(job.method, {Method::search, Method::join}, "list");
  if (job.method == Method::join) {
    if (const char* const option = job.depth ? "depth" : job.move_order ? "move-order" : nullptr) {
      throw InputError(fmt::format("‹{}› belongs to a search, so it cannot be used with ‹method join›", option));
    }
    require_honoured(abilities::kScoredJoin, job.problem);
  }
  if (job.move_order) require_honoured(abilities::kMoveOrder, job.problem);
  const auto& folder = job.output.storage.folder;
  if (job.move_order && folder) {
    throw InputError("‹move-order› writes to stdout only; leave out ‹out›, or send stdout to a file");
  }
  if (job.move_order && job.depth) throw InputError("‹move-order› does not split the tree; leave out ‹depth›");
  const bool follows_folder = job.method == Method::automatic && !job.depth && !job.move_order && folder &&
                              honours(abilities::kScoredJoin, job.problem) && holds_run(*folder);
  const Method asked = follows_folder ? method_of(read_manifest(*folder).spec) : job.method;
  if (job.problem.where.empty() || job.depth) return asked;
  require_searchable(job.problem.board);
  const Method method = method_for(job.problem, Question(), asked, control);
  if (method == Method::join && job.output.skip > 0)
    throw InputError("‹skip› cannot be used with ‹where› in the join's order; ‹method search› lists and drops");
  return method;
}

std::unique_ptr<TourSource> source_to_try(const EnumerateJob& job, const RunSpec& spec, Method method,
                                          const Control& control) {
  if (job.move_order) return std::make_unique<MoveOrderSource>(job.problem, *job.move_order);
  if (method == Method::join) return open_join(job, control);
  return std::make_unique<SearchSource>(spec, slice_of(job.output.storage), control);
}

// How many tours the slice will write: its quota, unless an estimate shows that it has fewer.
std::optional<double> tours_to_write(const EnumerateJob& job, const Control& control) {
  constexpr double kSeconds = 0.3;
  const Estimate estimate =
      job.problem.where.empty() ? estimate_tours(job.problem, job.seed, kSeconds, control.quiet()) : Estimate();
  const auto quota = static_cast<double>(quota_of(job.output));
  const long double left = estimate.tours - as_number(job.output.skip);
  const bool is_in_doubt = job.output.skip > 0 && std::abs(left) < 4 * estimate.std_error;
  if (estimate.successes == 0 || estimate.tours > kMostInDouble || is_in_doubt) {
    return job.output.limit ? std::optional(quota) : std::nullopt;
  }
  const auto tours = static_cast<double>(std::max(0.0L, left) / slice_of(job.output.storage).of);
  return job.output.limit ? std::min(tours, quota) : tours;
}

// A trial that ends within a search's slow start says nothing of its later speed. A shallow search shows that, and the
// listing is then forecast as the whole slow start followed by that speed, unless its tours run out sooner.
void allow_for_full_speed(JobForecast& forecast, double seconds_to_speed_up, const RunSpec& spec,
                          const Control& control) {
  if (!forecast.seconds || !forecast.tours || *forecast.seconds <= seconds_to_speed_up) return;
  const auto quota = static_cast<std::uint64_t>(std::min(*forecast.tours, static_cast<double>(kMostTours)));
  const JobForecast fast =
      Trial(spec, *shallow_search(spec, control), {.quota = quota}, control).scaled_to(forecast.tours);
  if (!fast.seconds || seconds_to_speed_up + *fast.seconds >= *forecast.seconds) return;
  forecast.seconds = seconds_to_speed_up + *fast.seconds;
  forecast.memory_bytes = std::max(forecast.memory_bytes, fast.memory_bytes);
  forecast.bytes = fast.bytes;
  forecast.tours = fast.tours;
}

JobForecast forecast_listing(const EnumerateJob& job, Method method, const Control& control) {
  const RunSpec spec = listing_spec(job, method);
  const Stopwatch stopwatch;
  std::unique_ptr<TourSource> source = source_to_try(job, spec, method, control);
  JobForecast counting{.seconds = 0};
  try {
    constexpr Patience kOfATrial{1};
    if (method == Method::join) skip_by_counting(static_cast<JoinSource&>(*source), job, kOfATrial, control.quiet());
  } catch (const SlowNumbering& slow) {
    if (slow.seconds > Patience().seconds) throw;
    counting = {.seconds = slow.seconds, .memory_bytes = static_cast<double>(control.memory_in_use()) + slow.bytes};
  }
  const double seconds_to_plan = stopwatch.seconds() + *counting.seconds;
  const Trial trial(spec, *source, {.quota = quota_of(job.output)}, control);
  const auto* const search = dynamic_cast<const SearchSource*>(source.get());
  const double started = search != nullptr && !trial.finished() ? search->share_of_slow_start() : 1;
  source.reset();
  JobForecast forecast = trial.scaled_to(trial.finished() ? std::nullopt : tours_to_write(job, control));
  if (started < 1) allow_for_full_speed(forecast, trial.seconds() / started, spec, control);
  forecast.add_seconds(seconds_to_plan);
  forecast.memory_bytes = std::max(forecast.memory_bytes, counting.memory_bytes);
  return forecast;
}

JobForecast forecast_with_skip(const EnumerateJob& job, Method method, const Control& control) {
  if (method == Method::join) return forecast_listing(job, method, control);
  return forecast_dropping(job.output, [&](const TourOutput& longer) {
    EnumerateJob from_first = job;
    from_first.output = longer;
    return forecast_listing(from_first, method, control);
  });
}

}  // namespace

JobForecast dry_run(const EnumerateJob& job, const Control& control) {
  const Storage& storage = job.output.storage;
  const Method method = choose_method(job, control) == Method::join ? Method::join : Method::search;
  JobForecast forecast{.seconds = 0, .memory_bytes = static_cast<double>(control.memory_in_use()), .tours = 0};
  if (!is_ruled_out_at_once(job.problem, job.output, control)) {
    require_same_job(listing_spec(job, method), storage);
    forecast = forecast_with_skip(job, method, control);
    allow_for_disk(forecast, storage);
  }
  forecast.problem = describe(job.problem, storage);
  forecast.method = name_of(method);
  return forecast;
}

std::uint64_t run_job(const EnumerateJob& job, const Control& control) {
  const TourOutput& output = job.output;
  const Method method = choose_method(job, control);
  if (!output.zstd && is_ruled_out_at_once(job.problem, output, control)) return 0;
  const RunSpec spec = listing_spec(job, method);
  const std::uint64_t tours = job.move_order           ? list_in_move_order(job, spec, control)
                              : method == Method::join ? list_by_join(job, spec, control)
                                                       : list_by_search(job, spec, control);
  if (tours == 0 && output.limit != 0 && (!output.storage.slice || find_obstacle(job.problem))) {
    say_why_none_is_left(job.problem, output, control);
  }
  return tours;
}

}  // namespace ktour
