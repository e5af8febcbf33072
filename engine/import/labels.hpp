#pragma once

#include <cstddef>

namespace ktour {

// Whether `at(0)` ... `at(count - 1)` count by ones, up from 0 or 1 or down to it, as the labels of rows and columns
// do. Steps never do so: the cells of a row or column that lie side by side are no knight's move apart.
template <class At>
bool counts_off(std::size_t count, At at) {
  if (count < 2) return false;
  const long long first = at(0), last = at(count - 1), least = first < last ? first : last;
  const long long stride = first < last ? 1 : -1;
  if (least != 0 && least != 1) return false;
  for (std::size_t i = 1; i < count; ++i) {
    if (at(i) != first + stride * static_cast<long long>(i)) return false;
  }
  return true;
}

}  // namespace ktour
