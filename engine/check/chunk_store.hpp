#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "base/pages.hpp"

namespace ktour {

// Lists of chunks of words. They are kept in memory up to a number of bytes, and beyond that in a temporary file that
// has no name, so that nothing is left behind however the process ends.
class ChunkStore {
 public:
  using Chunk = std::vector<std::uint64_t>;

  // The store may append so many words to a chunk that it is given.
  static constexpr std::size_t kOwnWords = 2;
  // A good size for a chunk that may take `bytes`.
  static std::size_t chunk_words(std::uint64_t bytes) {
    return std::min<std::uint64_t>(bytes, 1 << 15) / sizeof(std::uint64_t);
  }
  // Where the file goes.
  static std::filesystem::path folder();

  ChunkStore(std::size_t lists, std::uint64_t bytes) : lists_(lists), room_(bytes) {}
  ChunkStore(const ChunkStore&) = delete;
  ChunkStore& operator=(const ChunkStore&) = delete;
  ~ChunkStore();

  // From any thread. Leaves `chunk` empty. Throws ResourceError if the file cannot be written.
  void add(std::size_t list, Chunk& chunk);

  // Once all are added; from any thread.
  std::uint64_t words_in(std::size_t list) const { return lists_[list].words; }
  // In no fixed order, for as long as `visit` returns true.
  void for_each(std::size_t list, const std::function<bool(std::span<const std::uint64_t>)>& visit) const;

 private:
  // In the file each chunk ends with the extent of the one before it in its list, so the lists cost no memory.
  struct Extent {
    std::uint64_t offset = 0, words = 0;
  };
  struct List {
    std::vector<std::span<const std::uint64_t>> kept;
    Extent last_written;
    std::uint64_t words = 0;
  };

  std::span<std::uint64_t> take_room(std::size_t words);
  void open_file();
  [[noreturn]] void fail(std::string_view verb) const;

  std::mutex mutex_;
  std::vector<List> lists_;
  std::vector<RawArray<std::uint64_t>> slabs_;
  std::span<std::uint64_t> free_;  // of the last slab
  std::uint64_t room_, file_size_ = 0;
  int file_ = -1;
};

}  // namespace ktour
