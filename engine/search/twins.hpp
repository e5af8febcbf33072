// Half of the cycles, listed as the twins of the other half.
//
// A cycle is written from its least square, towards the lesser neighbour. Suppose that a mirror keeps that square and
// swaps its only two neighbours, as the diagonal through a8 does. Then a cycle's mirror image, read backwards, is in
// that form too. This is its twin:
//
//     a8 c7 e6 ... e4 ... a4 b6      e4 at step s
//     a8 c7 e8 ... e4 ... c4 b6      e4 at step 64 - s
//
// The pivot is another square that the mirror keeps. The search does not go there before halfway, and writes the twin
// of each cycle that it finds. Where the pivot is exactly halfway, it finds both. A pivot in the middle of the board
// costs least, since Warnsdorff's rule leaves such squares for late anyway.
#pragma once

#include "search/plan.hpp"

namespace ktour::search {

// Gives the plan of a listing a mirror and a pivot, if the problem has twins, and drops the prefixes with the pivot.
void use_twins(const SearchContext& context, Plan& plan);

// The twins that the search does not find; there may be none.
TourBundle twins_of(const TourBatch& cycles, const Board& board, const Plan& plan);

// Of a cycle and its twin, one that the search finds.
Tour found_twin(Tour cycle, const Board& board, const Plan& plan);

}  // namespace ktour::search
