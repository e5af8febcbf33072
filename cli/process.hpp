#pragma once

#include "cli/commands.hpp"

namespace ktour::cli {

// Call it first. It keeps closed standard streams from being taken by files, and turns into exit status 3 the failures
// for which a library would abort.
void prepare_process();

// Says what the error being handled means, and returns its exit status.
Exit report_error();

}  // namespace ktour::cli
