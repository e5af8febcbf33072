// Writing: tours as bytes, and as pictures.
#pragma once

#include "format/compress.hpp"
#include "format/encoder.hpp"
#include "format/layout.hpp"
#include "format/npy.hpp"
#include "format/svg.hpp"
#include "format/write_tour.hpp"
