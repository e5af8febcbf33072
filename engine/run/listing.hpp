// Draining a source of tours, on all the threads of the caller's pool.
#pragma once

#include <functional>

#include "base/shared_bytes.hpp"
#include "board/board.hpp"
#include "run/run_folder.hpp"
#include "run/task_hook.hpp"

namespace ktour {

// Passes blocks of whole tours to `write`, in order and one at a time, and returns how many tours there were. If it
// is stopped it writes what it has found, then throws Stopped. A source that only counts never calls `write`.
std::uint64_t run_to_stream(const RunSpec& spec, std::uint64_t limit, TourSource& source,
                            const std::function<void(const SharedBytes&)>& write, const Control& control);

// Carries the slice on from its checkpoint, into shards. The source is new. `annotate` may add to each checkpoint.
// If it is stopped it commits, then throws Stopped.
void run_to_folder(RunFolder& run, TourSource& source, const Control& control,
                   const std::function<void(Checkpoint&)>& annotate = {}, const TaskHook& hook = {});

}  // namespace ktour
