// `solve` and `count` with --prefixes or --graphs: a line of output for each line of the file. And `count` with a
// range of boards: a line for each length.
#pragma once

#include "cli/commands.hpp"
#include "jobs/count.hpp"

namespace ktour::cli {

// Whether --prefixes or --graphs is given. Throws InputError for options that need it, or cannot be used with it.
bool takes_series(const Options& options);

Exit solve_series(const Options& options, const Control& control);
// `each` is the job without its problem.
Exit count_series(const CountJob& each, const Options& options, const Control& control);

}  // namespace ktour::cli
