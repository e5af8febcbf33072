// Listing by joins: tours as products of half boards. A search pays for every tour, since few tours share an ending.
// But they share half boards by the thousand, so here nearly all the time goes into writing.
//
// 1. A tour is a *stem*, then a path through the *remainder*: a board of up to 64 squares, or the last 48 to 64 of a
//    larger one (stem_walk.hpp).
// 2. Every move joins two colours, so a path is fixed once each square of one colour has chosen its neighbours. These
//    *choosers* are split into two halves. A *cut* gives the path's ends, and says how many moves each square that
//    both halves reach gets from the second half (remainder.hpp). Every path belongs to exactly one cut.
// 3. Within a cut the halves are independent. A solution of one is a set of *segments*, and solutions whose segments
//    have the same ends form a *group* (half.hpp).
// 4. Whether two solutions make one path depends only on their groups. So two groups are tested once, and then give a
//    tour for each pair of their members (cut_product.hpp), by interleaving the segments (interleave.hpp).
//
// An example, with choosers in capitals, in a cut from s to t that gives x and y one move from each half:
//
//     first half                      second half
//     group 1:  s-A-p-B-x  y-C-t      group 3:  x-D-q-E-y
//               s-B-p-A-x  y-C-t                x-E-q-D-y
//     group 2:  s-A-p-B-t  x-C-y
//
// Groups 1 and 3 lead from s through x and y to t: one test, four tours. Groups 2 and 3 leave a loop through x and y.
#pragma once

#include "join/join_source.hpp"
