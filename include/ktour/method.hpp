#pragma once

namespace ktour {

// A count takes search or frontier; with a statistic, search or join. A listing takes search or join. solve takes the
// two textbook methods. All take automatic.
enum class Method { automatic, search, frontier, join, backtrack, warnsdorff };

}  // namespace ktour
