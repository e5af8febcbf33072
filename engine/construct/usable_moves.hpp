#pragma once

#include "construct/two_factor.hpp"

namespace ktour::construct {

// Why there is no tour, if the moves that lie in some 2-factor leave the board in pieces. The factor must be full, and
// the board have colours.
std::optional<std::string> find_closed_off_squares(const TwoFactor& factor, WorkMeter& meter);

}  // namespace ktour::construct
