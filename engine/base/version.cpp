#include "base/version.hpp"

namespace ktour {

std::string_view version() { return KTOUR_VERSION; }

}  // namespace ktour
