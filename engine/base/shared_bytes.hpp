#pragma once

#include <memory>
#include <string_view>

namespace ktour {

// Bytes that last, and may be changed, for as long as a copy of `owner` does.
struct SharedBytes {
  std::string_view bytes;
  std::shared_ptr<void> owner;

  operator std::string_view() const { return bytes; }
};

}  // namespace ktour
