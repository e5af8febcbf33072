#include "check/chunk_store.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "base/base.hpp"

namespace ktour {
namespace {

// Calls pread or pwrite until the whole chunk is moved.
template <class Transfer>
bool transfer_all(Transfer transfer, int file, ChunkStore::Chunk& chunk, std::uint64_t offset) {
  char* const bytes = reinterpret_cast<char*>(chunk.data());
  const std::size_t size = chunk.size() * sizeof(std::uint64_t);
  for (std::size_t done = 0; done < size;) {
    const ssize_t moved = transfer(file, bytes + done, size - done, static_cast<off_t>(offset + done));
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    done += moved;
  }
  return true;
}

}  // namespace

ChunkStore::~ChunkStore() {
  if (file_ >= 0) ::close(file_);
}

void ChunkStore::fail(std::string_view verb) const {
  throw ResourceError(fmt::format(
      "the search for repeats has outgrown ‹memory›, and cannot {} its temporary file in {}: {}. Raise ‹memory›, set "
      "TMPDIR to a folder with room, or give ‹allow-repeats›",
      verb, shell_word(folder().string()), std::strerror(errno)));
}

std::filesystem::path ChunkStore::folder() {
  const char* const chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

void ChunkStore::open_file() {
  std::string name = (folder() / "ktour-XXXXXX").string();
  file_ = ::mkstemp(name.data());
  if (file_ < 0) fail("make");
  ::unlink(name.c_str());
}

// Empty once the memory is used up. Slabs grow to huge pages, which cost far less to fault in than the heap does.
std::span<std::uint64_t> ChunkStore::take_room(std::size_t words) {
  if (free_.size() < words) {
    const std::size_t usual = slabs_.size() < 16 ? kSmallPage : 2 * kHugePage, needed = words * sizeof(std::uint64_t);
    const std::size_t bytes = std::max<std::uint64_t>(needed, usual <= room_ ? usual : kSmallPage);
    if (page_footprint(bytes) > room_) return {};
    room_ -= page_footprint(bytes);
    const auto& slab = slabs_.emplace_back(page_memory(), bytes);
    free_ = {slab.data(), slab.size()};
  }
  return std::exchange(free_, free_.subspan(words)).first(words);
}

void ChunkStore::add(std::size_t list, Chunk& chunk) {
  if (chunk.empty()) return;
  std::unique_lock lock(mutex_);
  List& into = lists_[list];
  into.words += chunk.size();
  if (const std::span<std::uint64_t> room = take_room(chunk.size()); !room.empty()) {
    into.kept.emplace_back(room);
    lock.unlock();
    std::ranges::copy(chunk, room.begin());
    return chunk.clear();
  }
  if (file_ < 0) open_file();
  chunk.insert(chunk.end(), {into.last_written.offset, into.last_written.words});
  const Extent extent = into.last_written = {file_size_, chunk.size()};
  file_size_ += chunk.size() * sizeof(std::uint64_t);
  lock.unlock();
  if (!transfer_all(::pwrite, file_, chunk, extent.offset)) fail("write");
  chunk.clear();
}

void ChunkStore::for_each(std::size_t list, const std::function<bool(std::span<const std::uint64_t>)>& visit) const {
  for (const auto chunk : lists_[list].kept) {
    if (!visit(chunk)) return;
  }
  Chunk chunk;
  for (Extent extent = lists_[list].last_written; extent.words > 0; extent = {chunk.end()[-2], chunk.back()}) {
    chunk.resize(extent.words);
    if (!transfer_all(::pread, file_, chunk, extent.offset)) fail("read");
    if (!visit(std::span(chunk).first(chunk.size() - kOwnWords))) return;
  }
}

}  // namespace ktour
