#include "jobs/join_hint.hpp"

#include "jobs/trial.hpp"
#include "join/join.hpp"

namespace ktour {
namespace {

// The search waits meanwhile, so the trial is brief and takes no thread of its pool.
void compare_with_join(double seconds_per_tour, const RunSpec& spec, const Storage& storage, const Control& control) {
  constexpr TrialTerms kBrief{.first_leg_seconds = 0.1, .most_seconds = 0.5, .on_one_thread = true};
  constexpr double kWorthAHint = 3;
  constexpr std::uint64_t kRoomForJoin = 256 << 20;
  if (room_under(control) < kRoomForJoin) return;
  try {
    JoinSource join(spec.problem, spec.seed);
    const double gain = seconds_per_tour * Trial(spec, join, kBrief, control).tours_per_second() / on_all_threads(1);
    control.say(Level::detail, "in a trial, a join was {:.2f} times as fast as this search", gain);
    if (gain < kWorthAHint) return;
    control.say(Level::note, "this will take over a minute; ‹method join› lists the same tours in another order, {}",
                storage.folder ? "several times as fast, in a new folder" : "several times as fast");
  } catch (const Stopped&) {  // the search meets the stop too, and saves its work
  }
}

}  // namespace

Control hinting_at_join(const RunSpec& spec, const Storage& storage, const Control& control) {
  Control hinting = control;
  if (!control.on_message || !honours(abilities::kJoin, spec.problem)) return hinting;
  // A search starts slowly, so its pace is that since `warm`, the first report after a second.
  hinting.on_progress = [&, stopwatch = Stopwatch(), warm = std::optional<Progress>(),
                         has_compared = false](const Progress& progress) mutable {
    constexpr double kSecondsToJudge = 1, kLongSeconds = 60;
    control.report(progress);
    const double seconds = stopwatch.seconds();
    if (has_compared || seconds < kSecondsToJudge || !progress.share || !progress.tours) return;
    if (!warm) {
      warm = progress;
      stopwatch = {};
    } else if (seconds * (1 - *warm->share) > kLongSeconds * (*progress.share - *warm->share)) {
      has_compared = true;
      const auto tours = static_cast<double>(std::max<std::uint64_t>(1, *progress.tours - *warm->tours));
      compare_with_join(seconds / tours, spec, storage, control);
    }
  };
  return hinting;
}

}  // namespace ktour
