#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace ktour::cli {

// Both throw InputError, with the nearest right spelling where there is one.
const Command& find_command(std::string_view name);
Options parse_options(const Command& command, const std::vector<std::string>& words);

}  // namespace ktour::cli
