#pragma once

#include "cli/options.hpp"
#include "jobs/verify.hpp"

namespace ktour::cli {

// How `verify` and `draw` read and check tours.
VerifyRequest verify_request(const Options& options, const Control& control);

}  // namespace ktour::cli
