// A census as a chart.
#pragma once

#include "board/census.hpp"
#include "format/svg.hpp"

namespace ktour {

// A bar for each value, as SVG. The scale is logarithmic where the shortest bar would otherwise vanish. The census
// must not be empty. The texts are UTF-8, and may be empty.
std::string plot_census(const Census& census, std::string_view statistic, std::string_view problem, Style style);

}  // namespace ktour
