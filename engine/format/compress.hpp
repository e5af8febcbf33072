// zstd frames, written and read.
#pragma once

#include <string>
#include <string_view>

namespace ktour {

// Replaces `frame` with `bytes` as one zstd frame with a checksum. Frames that are joined decode as one file.
void compress_frame(std::string_view bytes, std::string& frame);

// Fewer than 256 bytes as a frame that is not compressed, so that its length depends on theirs alone.
std::string stored_frame(std::string_view bytes);

// Undoes one compress_frame. Throws ResourceError if the frame is damaged.
std::string decompress_frame(std::string_view frame);

}  // namespace ktour
