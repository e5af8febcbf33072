// A frontier count from the command line, with or without a folder.
#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "cli/counting.hpp"

namespace ktour::cli {
namespace {

// The count, and the one that checks it if there is to be one. They run one after the other.
using Counts = std::vector<FrontierCount>;

// Tables pass as millions of small pieces, which the folder takes as large ones.
constexpr std::size_t kBufferBytes = 1 << 18;

void save(const Counts& counts, const std::function<void(std::string_view)>& write) {
  std::string buffer;
  for (const FrontierCount& count : counts) {
    count.save([&](std::span<const char> bytes) {
      if (buffer.size() + bytes.size() > kBufferBytes) {
        write(buffer);
        buffer.clear();
      }
      const std::string_view piece(bytes.data(), bytes.size());
      piece.size() > kBufferBytes ? write(piece) : void(buffer += piece);
    });
    if (!count.complete()) break;
  }
  write(buffer);
}

void restore(Counts& counts, const RunFolder& run, const Control& control) {
  run.read_work([&](const auto& read, std::uint64_t unread) {
    std::string buffer;
    std::string_view ready;
    const auto read_buffered = [&](std::span<char> bytes) {
      while (!bytes.empty()) {
        if (ready.empty()) {
          buffer.resize(std::clamp<std::uint64_t>(unread, 1, kBufferBytes));
          read(buffer);
          unread -= buffer.size();
          ready = buffer;
        }
        const std::size_t size = ready.copy(bytes.data(), bytes.size());
        ready.remove_prefix(size);
        bytes = bytes.subspan(size);
      }
    };
    for (FrontierCount& count : counts) {
      if (!count.restore(read_buffered, control)) note("another version saved this count, so it starts again");
      if (!count.complete()) break;
    }
  });
}

double share_done(const Counts& counts) {
  double shares = 0;
  for (const FrontierCount& count : counts) shares += count.share_done();
  return shares / static_cast<double>(counts.size());
}

// Returns whether all are complete.
bool work(Counts& counts, const Control& control, double seconds) {
  Control for_all = control;
  for (FrontierCount& count : counts) {
    for_all.on_progress = [&](const Progress& progress) {
      control.report({share_done(counts), std::nullopt, &count == &counts.front() ? progress.phase : "cross-check"});
    };
    if (!count.work(for_all, seconds)) return false;
  }
  return true;
}

Counted tally_of(const FrontierResult& result) {
  return {result.count,
          result.by_start,
          "frontier",
          "the frontier method" + (result.order.empty() ? "" : ", " + result.order),
          {{"states", result.states}, {"peak_states", result.most_states}, {"passes", result.passes}}};
}

Counted checked_tally(const Counts& counts, const RunSpec& job) {
  Counted tally = tally_of(counts.front().result());
  if (counts.size() > 1) require_agreement(tally, tally_of(counts.back().result()), job.problem.board);
  return tally;
}

void announce(const Counts& counts, const RunSpec& job, const Options& options, const Control& control) {
  if (counts.back().complete()) return;
  const FrontierForecast forecast = counts.front().forecast(control.memory);
  const bool is_long = forecast.seconds > 1 && forecast.fits && share_done(counts) == 0;
  note("counting {} by the frontier method ({}){}", describe(job.problem), resource_words(),
       is_long ? "; it will take " + in_words(forecast) : "");
  if (share_done(counts) > 0) note("carrying on from {:.1f}%", 100 * share_done(counts));
  if (!options.out || forecast.seconds <= 1) return;
  note("a checkpoint will take up to about {} in {}", in_bytes(forecast.bytes), options.out->string());
  std::error_code unknown;
  if (const auto room = static_cast<double>(fs::space(*options.out, unknown).available); room < 2 * forecast.bytes) {
    warn("warning: that may not fit beside the one before it: {} are free there", in_bytes(room));
  }
}

void work_in_folder(Counts& counts, RunFolder& run, double interval, const Control& control) {
  // A checkpoint may be gigabytes, and must not take most of the time.
  constexpr double kWorkPerCommit = 4;
  run.begin();
  for (double seconds = interval; !run.checkpoint().complete();) {
    Checkpoint checkpoint = run.checkpoint();
    try {
      checkpoint.exhausted = work(counts, control, seconds);
    } catch (const Stopped&) {
      checkpoint.exhausted = false;
    }
    checkpoint.share = share_done(counts);
    if (checkpoint.exhausted) {
      Counted tally = checked_tally(counts, run.job());
      checkpoint.tours = tally.tours;
      checkpoint.by_start = std::move(tally.by_start);
    }
    const Stopwatch commit;
    run.commit(checkpoint, [&](const auto& write) { save(counts, write); });
    seconds = std::max(interval, kWorkPerCommit * commit.seconds());
    if (control.stop_requested()) break;
  }
  run.finish();
}

}  // namespace

Counted count_by_frontier(FrontierCount count, const RunSpec& job, const Options& options, const Control& control) {
  Counts counts;
  counts.push_back(std::move(count));
  if (options.cross_check) counts.push_back(plan_frontier(job, control, true));
  if (!options.out) {
    announce(counts, job, options, control);
    work(counts, control, INFINITY);
    return checked_tally(counts, job);
  }

  const RunFolder::Request request = request_for(job, options);
  RunFolder run(request);
  restore(counts, run, control);
  if (run.checkpoint().complete() && !counts.back().complete()) {  // by another version, whose figures are unreadable
    run.finish();
    return {run.checkpoint().tours, run.checkpoint().by_start, "frontier", "the frontier method"};
  }
  announce(counts, job, options, control);
  work_in_folder(counts, run, request.checkpoint_seconds, control);
  return checked_tally(counts, job);
}

}  // namespace ktour::cli
