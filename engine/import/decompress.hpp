#pragma once

#include "import/bytes.hpp"

namespace ktour {

bool is_zstd(ByteWindow& input);

// Reading the result throws InputError where the data is damaged or ends within a frame, and ResourceError once
// the window that it was compressed with takes over half of `memory`.
ByteWindow decompressed(ByteWindow input, std::uint64_t memory);

}  // namespace ktour
