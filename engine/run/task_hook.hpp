#pragma once

#include <functional>

namespace ktour {

enum class TaskKind { quantum, encode, write };

// Wraps each parallel task of one run, as to time it. It must call the task.
using TaskHook = std::function<void(TaskKind, const std::function<void()>&)>;

}  // namespace ktour
