// Tours from a stream: in every format that ktour writes, compressed or not, and as people paste them.
#pragma once

#include <memory>

#include "import/byte_rows.hpp"
#include "import/bytes.hpp"
#include "import/other_arrays.hpp"
#include "import/reading.hpp"

namespace ktour {

class NpzArchive;

class TourReader {
 public:
  // Reads as far as the first tour. Here and in next(), InputError means that the input holds no tour, is damaged, or
  // can be read in two ways. A tour that is merely wrong is handed out, for the verifier to judge.
  TourReader(ByteSource source, const ReadOptions& options, const Control& control = {});
  ~TourReader();

  // Of the tour that was handed out last, or of the first. One text may hold tours of several kinds and boards.
  const Reading& reading() const;
  // The name of that tour's array in an .npz file; else empty.
  const std::string& array_name() const;

  // How the input is read: "a list of squares, compressed with zstd".
  std::string description() const;
  // On another reading that may have been meant; mostly empty.
  std::string remark() const;
  // "line", or "row" in an array.
  std::string_view line_noun() const;

  // False at the end.
  bool next(ReadTour& tour);
  // The next tours in bulk, up to `most` of them and valid until the next call. It gives none wherever the input is not
  // of the simplest kind, or more must be read: next() then goes on.
  ByteRows next_rows(std::size_t most);

 private:
  class Stream;
  bool open_next_array();
  bool read(ReadTour& tour);

  ReadOptions options_;
  Control control_;
  std::unique_ptr<NpzArchive> archive_;
  std::unique_ptr<Stream> stream_;
  std::optional<ReadTour> first_;
  std::vector<std::string> readings_;  // the first few that differ, in words
  std::string array_name_;
  OtherArrays other_arrays_;
  bool has_ended_ = false;  // all but `other_arrays_`
};

}  // namespace ktour
