#pragma once

#include <span>
#include <vector>

#include "board/tour_batch.hpp"

namespace ktour::support {

inline void append_tours(std::span<const TourBundle> bundles, std::vector<Tour>& tours) {
  for (const TourBundle& bundle : bundles) {
    for (std::size_t i = 0; i < bundle.size; ++i) bundle.all().copy_tour(i, tours.emplace_back());
  }
}

}  // namespace ktour::support
