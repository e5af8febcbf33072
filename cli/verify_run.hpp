#pragma once

#include "cli/commands.hpp"

namespace ktour::cli {

// `ktour verify DIR`.
Exit verify_run(const Options& options, const Control& control);

}  // namespace ktour::cli
