#pragma once

#include "cli/options.hpp"
#include "jobs/verify.hpp"

namespace ktour::cli {

// How `verify` and `draw` read and check tours. It refers to `options`.
VerifyRequest verify_request(const Options& options);

}  // namespace ktour::cli
