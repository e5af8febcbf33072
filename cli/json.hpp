// What the commands' --json records share.
#pragma once

#include <gmpxx.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace ktour::cli {

using Json = nlohmann::ordered_json;

// On one line. Paths and quoted input need not be UTF-8, so broken bytes are replaced.
inline std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

// Adds the count from each square, if there are any.
inline void add_by_start(Json& record, const Board& board, const std::vector<mpz_class>& by_start) {
  for (Square cell = 0; cell < std::ssize(by_start); ++cell) {
    if (!board.is_hole(cell)) record["by_start"][square_name(board, cell)] = by_start[cell].get_str();
  }
}

}  // namespace ktour::cli
