// The header of a NumPy file, and the numbers that it describes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "import/bytes.hpp"

namespace ktour {

bool is_npy(ByteWindow& input);

// Throws InputError: "the NumPy array " and why.
[[noreturn]] void refuse_array(std::string_view why);

struct NpyHeader {
  std::string type_name;      // as NumPy spells it: "<i4"
  char kind = 'u';            // NumPy's letter for it; 'V' for records
  std::size_t item_size = 0;  // 0 unless it is a type of numbers that can be read
  bool is_big_endian = false, is_fortran_order = false;
  std::vector<std::uint64_t> shape;  // without the axes of length 1, but never empty
  std::uint64_t values = 0;

  // What is no whole number from 0 up comes out as -1.
  std::int64_t value_at(const char* bytes) const;
};

// Takes the header off the input. Throws InputError if it is damaged.
NpyHeader read_npy_header(ByteWindow& input);

// The values of an array in Fortran order, which are all held in memory, in C order.
ByteWindow in_c_order(ByteWindow input, const NpyHeader& header);

}  // namespace ktour
