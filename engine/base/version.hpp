#pragma once

#include <string_view>

namespace ktour {

// This release, such as "1.2.3".
std::string_view version();

}  // namespace ktour
