// Messages mark each option that they name, as in "raise ‹memory›", and each front end spells it in its own way.
// Outside text goes through quote() or shell_word(), which escape the marks.
#pragma once

#include <string>
#include <string_view>

#include "ktour/errors.hpp"

namespace ktour {

// The message with its marks, for building another message from it.
inline std::string marked_text(const Error& error) { return error.std::runtime_error::what(); }

// "raise --memory".
std::string with_flags(std::string_view marked);

}  // namespace ktour
