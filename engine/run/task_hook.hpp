#pragma once

#include <functional>

namespace ktour {

enum class TaskKind { quantum, encode, write };

// The seam for the benchmark. It is given each parallel task of a run, and must call it. Set it while no run is going.
using TaskHook = std::function<void(TaskKind, const std::function<void()>&)>;
void set_task_hook(TaskHook hook);

}  // namespace ktour
