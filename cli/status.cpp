#include "cli/console.hpp"
#include "cli/jobs.hpp"
#include "cli/json.hpp"

namespace ktour::cli {
namespace {

double share_of(const SliceView& slice) {
  if (!slice.checkpoint) return 0;
  const Checkpoint& at = *slice.checkpoint;
  if (at.complete()) return 1;
  // The share that was recorded may be of a lower limit.
  return at.share < 1 ? at.share : at.tours.get_d() / static_cast<double>(at.quota);
}

struct Pace {
  double share = 0;
  std::optional<double> tours_per_second, seconds_left;  // with the slices that run now, or else one at a time
};

Pace pace_of(const RunView& run) {
  double shares = 0, seconds = 0, running = 0;
  for (const SliceView& slice : run.slices) {
    shares += share_of(slice);
    seconds += slice.checkpoint ? slice.checkpoint->seconds : 0;
    running += slice.state == RunState::running ? 1 : 0;
  }
  const auto slices = static_cast<double>(run.slices.size());
  const double at_once = std::max(1.0, running);
  Pace pace{shares / slices};
  if (seconds > 0 && run.tours() > 0) pace.tours_per_second = run.tours().get_d() / seconds * at_once;
  if (shares > 0) pace.seconds_left = (slices - shares) * seconds / shares / at_once;
  return pace;
}

std::string_view state_of(const SliceView& slice) {
  if (!slice.damage.empty()) return "damaged";
  return slice.checkpoint || slice.state == RunState::running ? name_of(slice.state) : "not begun";
}

std::string as_json(const RunView& run) {
  const RunSpec& job = run.manifest.job;
  const Pace pace = pace_of(run);
  const auto or_null = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  Json record{{"state", name_of(run.state())},
              {"tours", run.tours().get_str()},
              {"command", job.command},
              {"problem", describe(job.problem)},
              {"limit", run.limit == kNoLimit ? Json() : Json(std::to_string(run.limit))},
              {"share_done", pace.share},
              {"tours_per_second", or_null(pace.tours_per_second)},
              {"seconds_left", or_null(pace.seconds_left)},
              {"slices", Json::array()}};
  for (const SliceView& slice : run.slices) {
    record["slices"].push_back({{"slice", slice.number},
                                {"state", state_of(slice)},
                                {"tours", slice.checkpoint ? slice.checkpoint->tours.get_str() : "0"},
                                {"share_done", share_of(slice)},
                                {"seconds", slice.checkpoint ? slice.checkpoint->seconds : 0}});
  }
  return text_of(record) + "\n";
}

std::string as_text(const RunView& run) {
  const RunSpec& job = run.manifest.job;
  const Pace pace = pace_of(run);
  std::string text;
  const auto add = [&](std::string_view label, std::string_view value) {
    text += fmt::format("{:<11}{}\n", label, value);
  };
  add("run", fmt::format("{}: {}", job.command, describe(job.problem)));
  add("state", name_of(run.state()));
  add("done", fmt::format("{:.1f}%", 100 * pace.share));
  add("tours", with_commas(run.tours().get_str()) + (run.limit == kNoLimit ? "" : " of " + with_commas(run.limit)));
  if (pace.tours_per_second) add("rate", with_commas(mpz_class(*pace.tours_per_second).get_str()) + " tours a second");
  if (run.state() != RunState::complete)
    add("time left", pace.seconds_left ? in_time(*pace.seconds_left) : "not known before a checkpoint");
  std::map<std::string_view, std::vector<int>> by_state;
  for (const SliceView& slice : run.slices) by_state[state_of(slice)].push_back(slice.number);
  for (const auto& [state, numbers] : by_state) {
    if (job.slices > 0)
      add("slices", fmt::format("{} of {} {}: {}", numbers.size(), job.slices, state, as_ranges(numbers)));
  }
  return text;
}

}  // namespace

Exit run_status(const Options& options, const Control& /*control*/) {
  const RunView run = inspect_run(options.operand);
  write_stdout(options.json ? as_json(run) : as_text(run));
  Exit status = Exit::done;
  for (const SliceView& slice : run.slices) {
    if (slice.damage.empty()) continue;
    warn("{}", slice.damage);
    status = Exit::cannot_go_on;
  }
  return status;
}

}  // namespace ktour::cli
