// A mate array says how the edges chosen so far connect some vertices, each of which has a place in the array.
//
// The edges form disjoint paths. The mate of a path's end is its other end. After the edges 0-1 and 1-2, and with
// vertex 3 chosen as an end of the tour:
//
//   place   0   1          2   3          4
//   mate    2   kInterior  0   kOutside   4
//
// The edge 0-2 would now close a cycle, and the edge 2-3 would give place 0 the mate kOutside. This is the state of
// Knuth's SIMPATH (The Art of Computer Programming, volume 4A, section 7.1.4).
#pragma once

#include <cassert>
#include <cstdint>

namespace ktour {

// An imaginary vertex to which each end of an open tour has an edge, so that every vertex of a tour has two.
inline constexpr int kOutside = -1;
// The mate of a vertex that has both its edges.
inline constexpr int kInterior = -2;

// What a new edge completes.
enum class Closure : std::uint8_t { none, cycle, path };

// `Storage` has mate(place) and set_mate(place, mate). A vertex with no edge is its own mate.
template <class Storage>
struct MateArray : Storage {
  using Storage::mate;
  using Storage::set_mate;
  using Storage::Storage;

  int degree(int place) const {
    return static_cast<int>(mate(place) != place) + static_cast<int>(mate(place) == kInterior);
  }

  // Makes `a` and `b` the ends of one path. Either may be kOutside.
  void pair_up(int a, int b) {
    if (a != kOutside) set_mate(a, b);
    if (b != kOutside) set_mate(b, a);
  }

  // Adds an edge between two vertices of degree under 2. Only `b` may be kOutside.
  Closure add_edge(int a, int b) {
    const int far_a = mate(a), far_b = b == kOutside ? kOutside : mate(b);
    assert(a != b && far_a != kInterior && far_b != kInterior);
    set_mate(a, kInterior);
    if (b != kOutside) set_mate(b, kInterior);
    if (far_a == kOutside && far_b == kOutside) return Closure::path;
    if (far_a == b) return Closure::cycle;
    pair_up(far_a, far_b);
    return Closure::none;
  }
};

}  // namespace ktour
