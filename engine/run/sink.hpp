#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace ktour {

// Where blocks of whole tours go.
class Sink {
 public:
  virtual ~Sink() = default;

  // Gives the next block its place, quickly, and returns the work of writing it. The bytes last until that is done.
  virtual std::function<void()> place(std::string_view bytes, std::uint64_t tours) = 0;

  // A stream's blocks are written one at a time, and someone may be waiting for them.
  virtual bool is_stream() const = 0;
};

}  // namespace ktour
