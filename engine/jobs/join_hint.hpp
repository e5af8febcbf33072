#pragma once

#include "jobs/job.hpp"
#include "run/manifest.hpp"

namespace ktour {

// The control for a listing by search. If the search's pace shows that it will take over a minute, it times a join of
// the same problem, once, and suggests that if it is several times as fast. The arguments must outlive it.
Control hinting_at_join(const RunSpec& spec, const Storage& storage, const Control& control);

}  // namespace ktour
