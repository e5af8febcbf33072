#pragma once

#include "run/shards.hpp"

namespace ktour {

// Carries a slice on until it is complete, or until it is stopped, when it commits and throws Stopped. Between two
// commits, `advance` works until a checkpoint is due and notes in its argument how far it got.
void run_with_checkpoints(RunFolder& run, ShardWriter& shards, const Control& control,
                          const std::function<void(Checkpoint&)>& advance, const WorkWriter& save);

}  // namespace ktour
