#include "jobs/listing_trial.hpp"

#include "run/pipeline.hpp"

namespace ktour {
namespace {

struct CountingSink : Sink {
  std::function<void()> place(SharedBytes block, std::uint64_t tours_in_block) override {
    bytes += static_cast<double>(block.bytes.size());
    tours += static_cast<double>(tours_in_block);
    return [] {};
  }
  bool is_stream() const override { return true; }

  double bytes = 0, tours = 0;
};

}  // namespace

ListingTrial::ListingTrial(const RunSpec& spec, std::uint64_t quota, TourSource& source, const Control& control)
    : plain_bytes_per_tour_(static_cast<double>(Encoder(spec.problem.board, spec.format).bytes_per_tour())) {
  constexpr double kLeastSeconds = 0.4, kMostSeconds = 4, kSteadyRatio = 1.3;
  constexpr std::uint64_t kFewTours = 1000;
  const Control quiet = control.quiet();
  CountingSink sink;
  Pipeline pipeline(spec, {.limit = quota}, source, sink, quiet);
  const Stopwatch stopwatch;
  // Each leg is as long as all before it. The trial ends when the last two agree.
  double rate_before = 0;
  for (double until = kLeastSeconds; !finished_; until = 2 * end_.seconds) {
    pipeline.run([&] { return stopwatch.seconds() >= until; });
    control.throw_if_stopped();
    finished_ = pipeline.done();
    memory_bytes_ = std::max(memory_bytes_, static_cast<double>(control.memory_in_use()));
    middle_ = std::exchange(end_, {stopwatch.seconds(), sink.tours, sink.bytes});
    const double rate = (end_.tours - middle_.tours) / (end_.seconds - middle_.seconds);
    const bool is_steady = end_.tours > kFewTours && rate < kSteadyRatio * std::exchange(rate_before, rate);
    if (is_steady || 2 * end_.seconds > kMostSeconds) break;
  }
}

JobForecast ListingTrial::scaled_to(std::optional<double> tours) const {
  if (finished_) return {{}, {}, end_.seconds, memory_bytes_, end_.bytes, end_.tours};
  if (!tours) return {{}, {}, std::nullopt, memory_bytes_, std::nullopt};
  const TrialMark& from = end_.tours > middle_.tours ? middle_ : TrialMark();
  if (end_.tours == 0) return {{}, {}, std::nullopt, memory_bytes_, *tours * plain_bytes_per_tour_, tours};
  const double more = std::max(0.0, *tours - end_.tours), legs = more / (end_.tours - from.tours);
  return {{},
          {},
          end_.seconds + legs * (end_.seconds - from.seconds),
          memory_bytes_,
          end_.bytes + legs * (end_.bytes - from.bytes),
          end_.tours + more};
}

std::uint64_t quota_of(const TourOutput& output) {
  const std::optional<SliceChoice>& slice = output.storage.slice;
  if (!output.limit || !slice) return output.limit.value_or(kNoLimit);
  return (*output.limit + slice->of.value() - slice->number) / slice->of.value();
}

void allow_for_disk(JobForecast& forecast, const Storage& storage) {
  constexpr double kDiskBytesPerSecond = 1e9;  // a local solid-state disk
  if (!storage.folder || !forecast.seconds || !forecast.bytes) return;
  *forecast.seconds += *forecast.bytes / kDiskBytesPerSecond;
}

}  // namespace ktour
