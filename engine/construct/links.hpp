// The old names, until strips.* have taken the new ones. Then delete this file.
#pragma once

#include "construct/edge_set.hpp"

namespace ktour::construct {
using Links = EdgeSet;
using Directions = MoveSet;
}  // namespace ktour::construct
