#include "jobs/trial.hpp"

#include <tbb/task_arena.h>

#include "jobs/tour_writer.hpp"
#include "run/pipeline.hpp"

namespace ktour {
namespace {

struct CountingSink : Sink {
  struct Full {};

  std::function<void()> place(SharedBytes block, std::uint64_t tours_in_block) override {
    if (blocks_left-- == 0) throw Full();
    bytes += static_cast<double>(block.bytes.size());
    tours += tours_in_block;
    return [] {};
  }
  bool is_stream() const override { return true; }

  double bytes = 0;
  std::uint64_t tours = 0, blocks_left = UINT64_MAX;
};

}  // namespace

Trial::Trial(const RunSpec& spec, TourSource& source, const TrialTerms& terms, const Control& control)
    : plain_bytes_per_tour_(bytes_per_tour(spec.problem.board, spec.format)) {
  const auto work = [&] { run(spec, source, terms, control.quiet()); };
  terms.on_one_thread ? tbb::task_arena(1).execute(work) : work();
}

void Trial::run(const RunSpec& spec, TourSource& source, const TrialTerms& terms, const Control& control) {
  constexpr double kSteadyRatio = 1.3, kFewTours = 1000;
  CountingSink sink;
  Pipeline pipeline(spec, {.limit = terms.quota}, source, sink, control);
  const Stopwatch stopwatch;
  const auto mark = [&] {
    return TrialMark{stopwatch.seconds(), static_cast<double>(sink.tours + source.tours_counted()), sink.bytes};
  };
  double rate_before = 0;
  for (double until = terms.first_leg_seconds; !finished_; until = 2 * end_.seconds) {
    pipeline.run([&] { return stopwatch.seconds() >= until; });
    control.throw_if_stopped();
    finished_ = pipeline.done();
    share_done_ = pipeline.share_done();
    memory_bytes_ = std::max(memory_bytes_, static_cast<double>(control.memory_in_use()));
    middle_ = std::exchange(end_, mark());
    const double rate = tours_per_second();
    const bool is_steady = end_.tours > kFewTours && rate < kSteadyRatio * std::exchange(rate_before, rate);
    if (is_steady || 2 * end_.seconds > terms.most_seconds) break;
  }
  if (middle_.tours > 0 && end_.tours > middle_.tours) return;
  // The legs cannot be compared, so the rates are those of the whole trial, with the tours that wait for a full block.
  // A join may have billions waiting, so only some are taken.
  constexpr std::uint64_t kMostBlocksWaiting = 128;
  sink.blocks_left = kMostBlocksWaiting;
  try {
    pipeline.flush();
  } catch (const CountingSink::Full&) {  // those show the rate well enough
  }
  middle_ = {};
  end_ = mark();
}

JobForecast Trial::scaled_to(std::optional<double> tours) const {
  JobForecast forecast{.memory_bytes = memory_bytes_, .bytes = std::nullopt};
  if (finished_) tours = end_.tours;
  if (!tours) return forecast;
  const double more = std::max(0.0, *tours - end_.tours);
  forecast.tours = end_.tours + more;
  if (end_.tours == 0 && !finished_) {
    forecast.bytes = more * plain_bytes_per_tour_;
    return forecast;
  }
  const double legs = more == 0 ? 0 : more / (end_.tours - middle_.tours);
  forecast.seconds = end_.seconds + legs * (end_.seconds - middle_.seconds);
  forecast.bytes = end_.bytes + legs * (end_.bytes - middle_.bytes);
  return forecast;
}

std::unique_ptr<SearchSource> shallow_search(RunSpec spec, const Control& control) {
  constexpr int kDeepest = 12;
  for (spec.depth = 0;; ++*spec.depth) {
    auto source = std::make_unique<SearchSource>(spec, control);
    if (source->plan().size >= std::size_t{4} * pool_threads() || spec.depth == kDeepest) return source;
  }
}

}  // namespace ktour
