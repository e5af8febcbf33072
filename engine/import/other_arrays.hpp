// The arrays of an .npz file that show no tour. Most are labels or weights, and are passed over. One that has the shape
// of the tours is not: it may be tours that were never filled in.
#pragma once

#include "import/npy_header.hpp"
#include "import/reading.hpp"

namespace ktour {

class ArrayReader;

class OtherArrays {
 public:
  // Throws InputError for an array of objects or records, which may hold anything.
  void add(const std::string& name, const ArrayReader& array);
  // Notes the shape of an array that does show tours.
  void note_tours(const ArrayReader& array);

  // Once all arrays are known, gives each row of the unfilled ones as a wrong tour, with the array's `name`. False at
  // the end. Throws InputError if an array of the tours' shape holds something else.
  bool next_unfilled(ReadTour& tour, std::string& name);

  // How many are passed over.
  std::size_t size() const { return arrays_.size(); }

 private:
  struct OtherArray {
    std::string name;
    NpyHeader header;
    bool is_unfilled;
  };

  struct ShapeOfTours {
    std::uint64_t rows, squares;
  };

  std::uint64_t tours_in(const NpyHeader& header) const;

  std::vector<OtherArray> arrays_;
  std::vector<ShapeOfTours> tour_shapes_;  // of each array that shows tours
  std::uint64_t row_ = 0;
};

}  // namespace ktour
