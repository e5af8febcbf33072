// The values of the program's options, for other front ends. Each throws InputError, saying what would be right.
#pragma once

#include <cstdint>
#include <string_view>

#include "ktour/method.hpp"

namespace ktour {

// "10000", "10,000", "10_000", "1e4" or "10k"; exact, and within the bounds.
std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most);

// "0.2s", "90s", "10m", "2h", "1d" or bare seconds.
double parse_seconds(std::string_view text);

// "512M" or "8G", in powers of 1,024.
std::uint64_t parse_size(std::string_view text);

// "auto", "search" and so on.
Method parse_method(std::string_view name);

}  // namespace ktour
