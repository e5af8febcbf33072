// zstd frames, written and read.
#pragma once

#include <string>
#include <string_view>

#include "format/input.hpp"

namespace ktour {

// Replaces `frame` with `bytes` as one zstd frame with a checksum. Frames that are joined decode as one file.
void compress_frame(std::string_view bytes, std::string& frame);

// Fewer than 256 bytes as a frame that is not compressed, so that its length depends on theirs alone.
std::string stored_frame(std::string_view bytes);

bool is_zstd(Input& input);

// Reading it throws InputError where the data is damaged or ends within a frame.
Input decompressed(Input input);

// Undoes one compress_frame. Throws ResourceError if the frame is damaged.
std::string decompress_frame(std::string_view frame);

}  // namespace ktour
