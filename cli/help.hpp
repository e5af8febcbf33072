// The texts that are made from the tables of commands and options.
#pragma once

#include <string>

#include "cli/commands.hpp"

namespace ktour::cli {

std::string overview();
std::string command_help(const Command& command);
std::string man_page();
std::string bash_completion();

}  // namespace ktour::cli
