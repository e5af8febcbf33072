// Backtracking on bitboards: the plan of prefixes, the turns that work through it, plain walks and estimates.
#pragma once

#include "search/classes.hpp"
#include "search/estimate.hpp"
#include "search/path_prober.hpp"
#include "search/plan.hpp"
#include "search/position.hpp"
#include "search/resample.hpp"
#include "search/rota.hpp"
#include "search/walk.hpp"
