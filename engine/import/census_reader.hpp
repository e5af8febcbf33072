// A census as `count --by` prints it, as text or as JSON.
#pragma once

#include <optional>

#include "board/census.hpp"
#include "import/bytes.hpp"

namespace ktour {

struct ReadCensus {
  Census census;
  std::string statistic, problem;  // only the JSON has these
};

// Nothing if the input is something else. The source then gives all its bytes again.
std::optional<ReadCensus> read_census(ByteSource& source);

}  // namespace ktour
