#pragma once

#include "import/bytes.hpp"

namespace ktour {

bool is_zstd(ByteWindow& input);

// Reading the result throws InputError where the data is damaged or ends within a frame.
ByteWindow decompressed(ByteWindow input);

}  // namespace ktour
