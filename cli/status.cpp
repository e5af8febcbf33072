#include <fmt/chrono.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "jobs/runs.hpp"

namespace ktour::cli {
namespace {

const SliceStatus& last_to_commit(const RunStatus& run) {
  return *std::ranges::max_element(run.slices, {}, &SliceStatus::last_checkpoint);
}

std::string in_utc(std::chrono::system_clock::time_point time) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

void add_writer(Json& record, const SliceStatus& slice) {
  record["last_checkpoint"] = slice.last_checkpoint ? Json(in_utc(*slice.last_checkpoint)) : Json();
  record["host"] = slice.process > 0 ? Json(slice.host) : Json();
  record["pid"] = slice.process > 0 ? Json(slice.process) : Json();
}

std::string as_json(const RunStatus& run) {
  Json record{{"state", run.state},
              {"tours", run.tours},
              {"command", run.command},
              {"problem", with_flags(run.problem)},
              {"limit", run.limit ? Json(std::to_string(*run.limit)) : Json()},
              {"share_done", run.share_done},
              {"tours_per_second", or_null(run.tours_per_second)},
              {"seconds_left", or_null(run.seconds_left)},
              {"bytes", std::to_string(run.bytes)}};
  add_writer(record, last_to_commit(run));
  for (const SliceStatus& slice : run.slices) {
    add_writer(record["slices"].emplace_back(Json{{"slice", slice.number},
                                                  {"state", slice.state},
                                                  {"tours", slice.tours},
                                                  {"share_done", slice.share_done},
                                                  {"seconds", slice.seconds},
                                                  {"bytes", std::to_string(slice.bytes)}}),
               slice);
  }
  return text_of(record) + "\n";
}

std::string as_text(const RunStatus& run) {
  std::string text;
  const auto add = [&](std::string_view label, std::string_view value) {
    text += fmt::format("{:<11}{}\n", label, value);
  };
  add("run", fmt::format("{}: {}", run.command, with_flags(run.problem)));
  add("state", run.state);
  add("done", fmt::format("{:.1f}%", 100 * run.share_done));
  add("tours", with_commas(run.tours) + (run.limit ? " of " + with_commas(*run.limit) : ""));
  // A count does not go tour by tour, so its rate says nothing.
  if (run.tours_per_second && run.command != "count")
    add("rate", with_commas(mpz_class(*run.tours_per_second).get_str()) + " tours a second");
  if (run.state != "complete") {
    add("time left", run.seconds_left ? in_time(*run.seconds_left) : "not known before a checkpoint");
  }
  std::map<std::string, std::vector<int>> by_state;
  for (const SliceStatus& slice : run.slices) by_state[slice.state].push_back(slice.number);
  for (const auto& [state, numbers] : by_state) {
    if (run.sliced)
      add("slices", fmt::format("{} of {} {}: {}", numbers.size(), run.slices.size(), state, as_ranges(numbers)));
  }
  return text;
}

}  // namespace

Exit run_status(const Options& options, const Control& /*control*/) {
  const RunStatus run = status_of(options.operand());
  write_stdout(options.json ? as_json(run) : as_text(run));
  Exit status = Exit::done;
  for (const SliceStatus& slice : run.slices) {
    if (slice.damage.empty()) continue;
    warn("{}", slice.damage);
    status = Exit::cannot_go_on;
  }
  return status;
}

}  // namespace ktour::cli
