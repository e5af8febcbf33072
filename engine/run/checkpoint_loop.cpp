#include "run/checkpoint_loop.hpp"

namespace ktour {

void run_with_checkpoints(RunFolder& run, ShardWriter& shards, const Control& control,
                          const std::function<void(Checkpoint&)>& advance, const WorkWriter& save) {
  run.begin();
  shards.recover();
  const auto note_work_to_save = [&](bool has) {
    if (control.has_work_to_save != nullptr) *control.has_work_to_save = has;
  };
  note_work_to_save(true);
  for (bool stops = false; !run.checkpoint().complete() && !stops;) {
    Checkpoint next = run.checkpoint();
    advance(next);
    stops = control.stop_requested();
    shards.commit(std::move(next), save);
  }
  run.finish();
  note_work_to_save(false);
}

}  // namespace ktour
