// Tours to bytes and back, maps, and pictures.
#pragma once

#include "format/compress.hpp"
#include "format/encoder.hpp"
#include "format/layout.hpp"
#include "format/map_reader.hpp"
#include "format/npy.hpp"
#include "format/svg.hpp"
#include "format/tour_reader.hpp"
#include "format/write_tour.hpp"
