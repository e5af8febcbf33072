// Backtracking on bitboards: the plan of prefixes, the queue that works through it, plain walks and estimates.
#pragma once

#include "base/headroom.hpp"
#include "search/classes.hpp"
#include "search/knuth.hpp"
#include "search/plan.hpp"
#include "search/position.hpp"
#include "search/walk.hpp"
#include "search/work_queue.hpp"
