// Messages mark each option that they name, as in "raise ‹memory›", and each front end spells it in its own way.
// Outside text goes through unmarked(), as it does in quote() and shell_word(), so that it is never taken for a mark.
#pragma once

#include <string>
#include <string_view>

#include "ktour/errors.hpp"

namespace ktour {

// The message with its marks, for building another message from it.
inline std::string marked_text(const Error& error) { return error.std::runtime_error::what(); }

// The text as a part of a message: each ‹ is doubled, and the front ends print one.
std::string unmarked(std::string_view text);

// "raise --memory". The result is no longer a message with marks.
std::string with_flags(std::string_view marked);

}  // namespace ktour
