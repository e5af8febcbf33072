#pragma once

#include "search/terrain.hpp"

namespace ktour::search {

// Whether the search keeps a tour that it found. With --classes it keeps only the least of each class.
bool is_kept(const Terrain& terrain, const Tour& tour);

}  // namespace ktour::search
