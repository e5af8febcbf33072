#pragma once

namespace ktour {

// A count takes automatic, search or frontier. A listing takes search, which is also its automatic choice, or join.
enum class Method { automatic, search, frontier, join };

}  // namespace ktour
