#pragma once

#include <cstdint>
#include <functional>

#include "base/shared_bytes.hpp"

namespace ktour {

// Where blocks of whole tours go.
class Sink {
 public:
  virtual ~Sink() = default;

  // Gives the next block its place, quickly, and returns the work of writing it. A sink may keep the block, even after
  // the pipeline has gone. Its buffer is used again once the last copy is dropped.
  virtual std::function<void()> place(SharedBytes block, std::uint64_t tours) = 0;

  // How many tours there are at the end of the shard that is open after this many. No block goes past it.
  virtual std::uint64_t shard_end(std::uint64_t /*tours*/) const { return UINT64_MAX; }

  // A full shard holds a file open until a checkpoint seals it. The pipeline pauses for one when it has this many.
  virtual std::size_t most_open_shards() const { return 64; }

  // A stream's blocks are written one at a time, and someone may be waiting for them.
  virtual bool is_stream() const = 0;
};

}  // namespace ktour
