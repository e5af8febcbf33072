// `solve --prefixes` and `count --prefixes`: a line of output for each line of the file.
#pragma once

#include "cli/commands.hpp"
#include "jobs/prefixes.hpp"

namespace ktour::cli {

// Whether the command has --prefixes. Throws InputError for options that need it, or cannot be used with it.
bool takes_prefixes(const Options& options);

Exit answer_prefixes(const SolveJob& each, const Options& options, const Control& control);
Exit answer_prefixes(const CountJob& each, const Options& options, const Control& control);

}  // namespace ktour::cli
