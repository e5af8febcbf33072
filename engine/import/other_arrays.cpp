#include "import/other_arrays.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "import/array_reader.hpp"

namespace ktour {

void OtherArrays::add(const std::string& name, const ArrayReader& array) {
  const NpyHeader& header = array.header();
  if ((header.kind == 'O' || header.kind == 'V') && header.values > 1)
    refuse_array(fmt::format("{} holds objects or records, which may be tours; save whole numbers", quote(name)));
  arrays_.push_back({name, header, array.is_unfilled()});
}

void OtherArrays::note_tours(const ArrayReader& array) {
  const std::vector<std::uint64_t>& shape = array.header().shape;
  tour_shapes_.push_back(
      {shape.size() > 1 ? shape.front() : 1, static_cast<std::uint64_t>(array.reading().board.squares())});
}

// How many tours an array of this shape holds: as lists, grids or pairs.
std::uint64_t OtherArrays::tours_in(const NpyHeader& header) const {
  const std::vector<std::uint64_t>& shape = header.shape;
  const bool is_one_for_each_tour =
      shape.size() == 1 && std::ranges::count(tour_shapes_, shape[0], &ShapeOfTours::rows) > 0;
  if (header.kind == 'b' || is_one_for_each_tour) return 0;
  for (const auto& [rows, squares] : tour_shapes_) {
    if (shape.back() == squares) return header.values / squares;
    if (shape.size() < 2 || (shape.size() == 2 && shape[0] == rows)) continue;
    const std::uint64_t size = shape.end()[-2] * shape.back();
    if (size == squares || (shape.back() == 2 && size == 2 * squares)) return header.values / size;
  }
  return 0;
}

bool OtherArrays::next_unfilled(ReadTour& tour, std::string& name) {
  const auto array = std::ranges::find_if(arrays_, [&](const OtherArray& other) { return tours_in(other.header) > 0; });
  if (array == arrays_.end()) return false;
  name = array->name;
  if (!array->is_unfilled) {
    refuse_array(fmt::format("{} has the shape of the tours, but shows none; to check the others, save them without it",
                             quote(name)));
  }
  tour.restart(++row_);
  tour.squares.clear();
  tour.flaw = "the array opens with one value over and over";
  if (row_ < tours_in(array->header)) return true;
  arrays_.erase(array);
  row_ = 0;
  return true;
}

}  // namespace ktour
