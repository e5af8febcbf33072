// Running jobs on the task pool, and keeping them in folders that survive anything.
#pragma once

#include "run/checkpoint_loop.hpp"
#include "run/checksum.hpp"
#include "run/files.hpp"
#include "run/inspect.hpp"
#include "run/listing.hpp"
#include "run/merge.hpp"
#include "run/run_folder.hpp"
#include "run/task_hook.hpp"
