#include <cmath>

#include "estimate/estimate.hpp"
#include "jobs/census.hpp"
#include "jobs/sample_source.hpp"
#include "jobs/tour_writer.hpp"
#include "jobs/trial.hpp"

namespace ktour {
namespace {

RunSpec spec_for(const SampleJob& job) {
  RunSpec spec = spec_for("sample", job.problem, job.seed, job.output);
  if (!job.output.limit) throw InputError("say how many tours to draw, such as ‹limit 1000›");
  if (job.distinct && job.output.storage.slice) {
    throw InputError(
        "‹distinct› cannot be used with ‹slice›, since no slice knows the tours of another. Leave one out, or use "
        "`ktour enumerate --seed S`, whose tours are distinct and varied, but not uniform");
  }
  Sampler::validate(job.problem, {job.any_start});
  if (job.distinct) spec.options[kDistinctOption] = "";
  if (job.any_start) spec.options[kAnyStartOption] = "";
  return spec;
}

// The sampler would take long to see this, or would call the condition too rare.
bool is_seen_to_have_no_tour(const Problem& problem, const Control& control) {
  return is_proved_to_have_no_tour(problem, control) || has_no_tour_that_meets(problem, control);
}

const Sampler& prepare(SampleSource& source, RunFolder* run) {
  try {
    return source.prepare();
  } catch (const Stopped&) {
    if (run != nullptr) run->finish();  // which says how to go on
    throw;
  }
}

// A slice that has no tour is complete, so that a merge can find its run whole.
void finish_without_tours(RunFolder& run, const Control& control) {
  ShardWriter no_shards(run);
  run_with_checkpoints(
      run, no_shards, control, [](Checkpoint& next) { next.exhausted = true; }, [](const WritePiece& /*write*/) {});
}

// Reports the number of tours that the draws imply, which anyone can hold against a known count.
void report_acceptance(const Sampler& sampler, const Control& control) {
  if (sampler.attempts() == 0) return;
  const long double share = static_cast<long double>(sampler.tours_drawn()) / sampler.attempts();
  control.say(Level::detail, "{} of {} were tours; times the table's total of {:.12g}, that makes about {:.6g} in all",
              with_commas(sampler.tours_drawn()), counted(sampler.attempts(), "attempt"),
              sampler.tours_if_none_failed(), share * sampler.tours_if_none_failed());
}

std::optional<std::uint64_t> draw_tours(const SampleJob& job, const RunSpec& spec, const Control& control) {
  constexpr double kSlowAttempts = 1e4;
  const std::unique_ptr<RunFolder> run = open_folder(spec, job.output.storage, *job.output.limit);
  const TourWriter writer{spec, job.output, run.get(), control};
  // Which draws are distinct depends on all before them, so those that are skipped must be drawn.
  const mpz_class dropped = job.distinct ? job.output.skip : 0;
  const mpz_class drawn = std::min<mpz_class>(dropped + writer.quota(), kNoLimit);
  SampleSource source(spec, slice_of(job.output.storage).number, drawn.get_ui(), control, job.output.skip - dropped);
  const auto write = [&] { return job.distinct ? writer.drop_and_write(source, "") : writer.write(source); };
  if (!writer.has_work()) {
    const std::uint64_t tours = write();
    return tours == 0 && writer.quota() > 0 && dropped == 0 ? std::nullopt : std::optional(tours);
  }

  control.say(Level::note, "sampling {} uniformly, seed {} ({})", describe(job.problem, job.output.storage), job.seed,
              resource_words());
  const Sampler& sampler = prepare(source, run.get());
  if (sampler.why_no_tour()) {
    if (run) finish_without_tours(*run, control);
    return std::nullopt;
  }
  control.say(Level::note, "drawing by {}", sampler.describe());
  if (sampler.attempts_per_tour() > kSlowAttempts) {
    control.say(Level::note, "few attempts are tours here, so drawing is slow");
  }
  writer.announce_bytes(job.distinct ? std::optional(sampler.rough_tours()) : std::nullopt);
  const std::uint64_t tours = write();
  report_acceptance(sampler, control);
  return tours;
}

// Builds the tables, and draws for a moment.
JobForecast forecast_by_trial(RunSpec spec, std::uint64_t quota, const Control& control) {
  constexpr double kUsualShare = 0.6;  // of the bytes for distinct tours: only a checkpoint takes them all
  const bool distinct = spec.options.erase(kDistinctOption) > 0;
  const Control quiet = control.quiet();
  const Stopwatch stopwatch;
  SampleSource source(spec, 1, quota, quiet);
  const Sampler& sampler = source.prepare();
  const double seconds_to_build = stopwatch.seconds();
  if (sampler.why_no_tour())
    return {.seconds = seconds_to_build, .memory_bytes = static_cast<double>(control.memory_in_use()), .tours = 0};
  const Trial trial(spec, source, {.quota = quota}, control);
  JobForecast forecast = trial.scaled_to(static_cast<double>(quota));
  if (distinct && sampler.attempts() > 0) {
    // To see k of n tours takes about n ln(n / (n - k)) draws.
    const auto all = as_double(sampler.tours_if_none_failed() * sampler.tours_drawn() / sampler.attempts());
    const double drawn = std::max(1.0, forecast.tours.value_or(1)), tours = std::min(drawn, all);
    const double draws = -all * std::log1p(-tours / (all + 0.5));
    if (forecast.seconds) *forecast.seconds *= draws / drawn;
    if (forecast.bytes) *forecast.bytes *= tours / drawn;
    forecast.tours = tours;
    forecast.memory_bytes += tours * kBytesPerDistinctTour * kUsualShare;
  }
  forecast.add_seconds(seconds_to_build);
  return forecast;
}

// Forecasts a sample whose table is too large to build for a trial. It tries the closed tours of 8x8 instead, and
// scales the time to build by the tables' bytes, and the time to draw by the squares.
JobForecast forecast_by_proxy(const RunSpec& spec, std::uint64_t quota, double table_bytes, const Control& control) {
  constexpr double kSlowerDraws = 2;  // a large table misses the caches more often
  RunSpec proxy = spec;
  proxy.problem = {.closed = true};
  const double proxy_bytes = sampling::likely_table_bytes(proxy.problem);
  const double seconds_to_build = forecast_by_trial(proxy, 0, control).seconds.value_or(0);
  JobForecast forecast = forecast_by_trial(proxy, quota, control);
  const double squares = static_cast<double>(spec.problem.length()) / proxy.problem.length();
  if (forecast.seconds) {
    forecast.seconds = seconds_to_build * table_bytes / proxy_bytes +
                       std::max(0.0, *forecast.seconds - seconds_to_build) * squares * kSlowerDraws;
  }
  if (forecast.bytes)
    *forecast.bytes *=
        bytes_per_tour(spec.problem.board, spec.format) / bytes_per_tour(proxy.problem.board, spec.format);
  forecast.memory_bytes += table_bytes - proxy_bytes;
  return forecast;
}

JobForecast forecast_draws(const RunSpec& spec, std::uint64_t quota, const Control& control) {
  constexpr double kMostBytesToTry = 1e9;
  const double table_bytes = sampling::likely_table_bytes(without_scores(spec.problem));
  return table_bytes > kMostBytesToTry ? forecast_by_proxy(spec, quota, table_bytes, control)
                                       : forecast_by_trial(spec, quota, control);
}

}  // namespace

JobForecast dry_run(const SampleJob& job, const Control& control) {
  JobForecast forecast{.seconds = 0, .memory_bytes = static_cast<double>(control.memory_in_use()), .tours = 0};
  if (!is_ruled_out_at_once(job.problem, job.output, control)) {
    const RunSpec spec = spec_for(job);
    require_same_job(spec, job.output.storage);
    const auto forecast_of = [&](const TourOutput& output) { return forecast_draws(spec, quota_of(output), control); };
    if (!is_seen_to_have_no_tour(job.problem, control))
      forecast = job.distinct ? forecast_dropping(job.output, forecast_of) : forecast_of(job.output);
    allow_for_disk(forecast, job.output.storage);
  }
  if (forecast.memory_bytes > static_cast<double>(control.memory)) {
    control.say(Level::warning, "warning: that is more memory than the {} that ‹memory› allows",
                in_bytes(static_cast<double>(control.memory)));
  }
  forecast.problem = describe(job.problem, job.output.storage);
  forecast.method = "sample";
  return forecast;
}

std::optional<std::uint64_t> run_job(const SampleJob& job, const Control& control) {
  if (!job.output.zstd && is_ruled_out_at_once(job.problem, job.output, control)) return std::nullopt;
  const RunSpec spec = spec_for(job);
  const bool has_no_tour = is_seen_to_have_no_tour(job.problem, control);
  if (has_no_tour && job.output.storage.slice) {
    finish_without_tours(*open_folder(spec, job.output.storage, *job.output.limit), control);
  }
  const auto tours = has_no_tour ? std::nullopt : draw_tours(job, spec, control);
  if (!tours) {
    say_why_no_tour(job.problem, control);
  } else if (tours == 0 && job.distinct && tours < job.output.limit) {
    say_why_none_is_left(job.problem, job.output, control);
  } else if (job.distinct && tours < job.output.limit) {
    control.say(Level::warning, "the problem has only {}, so those are all that ‹distinct› can give",
                counted(*tours + job.output.skip.get_ui(), "tour"));
  }
  return tours;
}

}  // namespace ktour
