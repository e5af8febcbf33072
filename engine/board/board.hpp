// Squares, boards, problems and their symmetries, and why a problem has no tour.
#pragma once

#include "board/geometry.hpp"
#include "board/names.hpp"
#include "board/obstacles.hpp"
#include "board/problem.hpp"
#include "board/symmetry.hpp"
#include "board/tour_batch.hpp"
#include "board/tour_source.hpp"
