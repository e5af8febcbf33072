#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "import/bytes.hpp"

struct archive;

namespace ktour {

bool is_zip(ByteWindow& input);

// The arrays of a zip file as np.savez and np.savez_compressed write it, read as a stream by libarchive. All of it
// throws InputError for a damaged file, or one that holds anything else.
class NpzArchive {
 public:
  explicit NpzArchive(ByteWindow input);
  NpzArchive(const NpzArchive&) = delete;
  NpzArchive& operator=(const NpzArchive&) = delete;

  // Goes on to the next array, and returns its name; nothing at the end.
  std::optional<std::string> next_array();

  // That array's .npy file. Valid until the next.
  ByteWindow bytes();

 private:
  [[noreturn]] void fail() const;

  ByteWindow input_;
  std::exception_ptr input_error_;  // which may not pass through the library
  std::shared_ptr<archive> archive_;
};

}  // namespace ktour
