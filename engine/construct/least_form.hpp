#pragma once

#include "board/board.hpp"

namespace ktour::construct {

// Makes the tour what least_form would return, without the copies for which a huge board has no room.
void take_least_form(const Problem& problem, Tour& tour);

}  // namespace ktour::construct
