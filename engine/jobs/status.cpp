#include <sstream>

#include "jobs/census.hpp"
#include "jobs/runs.hpp"

namespace ktour {
namespace {

double share_done(const Checkpoint& checkpoint) {
  if (checkpoint.complete()) return 1;
  // The share that was recorded may be of a lower limit.
  return checkpoint.share < 1 ? checkpoint.share : checkpoint.tours.get_d() / static_cast<double>(checkpoint.quota);
}

SliceStatus status_of(const RunSpec& spec, const SliceView& slice) {
  SliceStatus status{.number = slice.number, .state = std::string(name_of(slice.state)), .damage = slice.damage};
  if (path_exists(slice.paths.lock()))
    std::istringstream(read_file(slice.paths.lock())) >> status.process >> status.host;
  if (const std::optional<Checkpoint>& checkpoint = slice.checkpoint) {
    const ShardState& shards = checkpoint->shards;
    status.tours = checkpoint->tours.get_str();
    status.share_done = share_done(*checkpoint);
    status.seconds = checkpoint->seconds;
    status.last_checkpoint = time_of_change(slice.paths.checkpoint());
    status.bytes = shards.open_tours > 0 ? shard_header(spec, 0).size() + shards.open_bytes : 0;
    try {
      for (const Seal& seal : read_journal(slice.paths, shards)) status.bytes += seal.bytes;
    } catch (const Damaged& error) {
      status.damage = marked_text(error);
    }
  } else if (slice.state != RunState::running) {
    status.state = "not begun";
  }
  if (!status.damage.empty()) status.state = "damaged";
  return status;
}

}  // namespace

RunStatus status_of(const std::filesystem::path& folder) {
  const RunView run = audit_run(folder);
  const RunSpec& spec = run.manifest.spec;
  const std::optional<Statistic> by = question_of(spec).statistic;
  RunStatus status{spec.command, describe(spec.problem) + (by ? ", by " + name_of(*by) : ""),
                   std::string(name_of(run.state())), mpz_class(exact_tours(run)).get_str(), spec.slices > 0};
  if (run.limit != kNoLimit) status.limit = run.limit;
  double shares = 0, seconds = 0, running = 0;
  for (const SliceView& view : run.slices) {
    const SliceStatus& slice = status.slices.emplace_back(status_of(spec, view));
    status.bytes += slice.bytes;
    shares += slice.share_done;
    seconds += slice.seconds;
    running += view.state == RunState::running ? 1 : 0;
  }
  const double slices = std::max(1, spec.slices), at_once = std::max(1.0, running);
  status.share_done = shares / slices;
  if (seconds > 0 && run.tours() > 0) status.tours_per_second = run.tours().get_d() / seconds * at_once;
  if (shares > 0) status.seconds_left = (slices - shares) * seconds / shares / at_once;
  return status;
}

}  // namespace ktour
