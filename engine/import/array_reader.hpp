// Tours in an array of numbers, in NumPy's format or raw. The shape cuts it into parts of one size, the first few parts
// show how they are read, and then every part is handed out as a tour, whatever it holds.
#pragma once

#include "import/byte_rows.hpp"
#include "import/npy_header.hpp"
#include "import/pasted/judge.hpp"

namespace ktour {

// All of it throws InputError for a damaged file. The options must outlive it.
class ArrayReader {
 public:
  // With InputFormat::raw the input has no header, and its rows are as ktour writes them for the board.
  ArrayReader(ByteWindow input, const ReadOptions& options, const Control& control);

  const NpyHeader& header() const { return header_; }
  const Reading& reading() const { return found_.reading; }
  // Whether its first parts look like tours, whole or wrong. The labels beside the tours in an .npz file do not.
  bool shows_tours() const;
  // Whether its first parts are all one value, as before an array is filled.
  bool is_unfilled() const { return is_unfilled_; }

  // False at the end.
  bool next(ReadTour& tour);
  // As TourReader's.
  ByteRows next_rows(std::size_t most);

 private:
  // A tour is `rows` rows of `width` numbers. As pairs, each row is a square, perhaps after its step.
  struct TourShape {
    std::uint64_t rows, width;
    bool in_pairs = false;
    std::uint64_t size() const { return rows * width; }
  };

  std::vector<TourShape> part_shapes();
  void choose_reading(const Control& control);
  pasted::Judgement judge_part(const char* bytes, const TourShape& shape) const;
  Reading plain_reading() const;
  pasted::Items entries_of(const char* bytes, const TourShape& shape, bool by_name) const;
  bool read_indexes(const char* bytes, Tour& squares) const;
  void pass(std::size_t parts);
  void read_entries(const char* bytes, ReadTour& tour) const;
  void require_readable() const;
  [[noreturn]] void refuse_as_cut();

  ByteWindow input_;
  const ReadOptions& options_;
  NpyHeader header_;
  TourShape part_{1, 1};
  pasted::Judgement found_;
  bool is_raw_, is_unfilled_ = true;
  bool are_indexes_ = false;  // a part is one index for each square of the board
  std::uint64_t values_read_ = 0, rows_read_ = 0;
};

}  // namespace ktour
