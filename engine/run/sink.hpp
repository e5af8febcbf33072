#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

namespace ktour {

// Where blocks of whole tours go.
class Sink {
 public:
  virtual ~Sink() = default;

  // Gives the next block its place, quickly, and returns the work of writing it. The bytes last until that is done.
  virtual std::function<void()> place(std::string_view bytes, std::uint64_t tours) = 0;

  // Called just before each `place`. A sink that keeps `owner` keeps that block's bytes, and may change them, for as
  // long as it likes, even after the pipeline has gone. Any thread may drop it; the buffer is then used again.
  virtual void offer(const std::shared_ptr<void>& /*owner*/) {}

  // A full shard holds a file open until a checkpoint seals it. The pipeline pauses for one when it has this many.
  virtual std::size_t most_open_shards() const { return 64; }

  // A stream's blocks are written one at a time, and someone may be waiting for them.
  virtual bool is_stream() const = 0;
};

}  // namespace ktour
