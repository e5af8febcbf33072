#pragma once

namespace ktour {

// A count takes automatic, search or frontier. A listing takes search, which is also its automatic choice, or join.
// solve takes automatic, or one of the two textbook methods.
enum class Method { automatic, search, frontier, join, backtrack, warnsdorff };

}  // namespace ktour
