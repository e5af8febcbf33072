#pragma once

#include <functional>

namespace ktour {

enum class TaskKind { quantum, encode, write };

// Lets the benchmark time each parallel task of a run. The hook must call the task. Set it while no run is going.
using TaskHook = std::function<void(TaskKind, const std::function<void()>&)>;
void set_task_hook(TaskHook hook);

}  // namespace ktour
