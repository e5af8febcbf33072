// All the file I/O of a run. Every failure throws ResourceError, naming the file.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ktour {

namespace fs = std::filesystem;

enum class FileCall { open, read, write, truncate, sync, close, rename, link, remove, make_folder, lock };

// The seam for tests. It is called before each call to the system, and fails that call by returning an errno.
// Set it only while no run is going.
using FileHook = std::function<int(FileCall, const fs::path&)>;
void set_file_hook(FileHook hook);

class File {
 public:
  enum class Mode { read, update, write, replace };  // the last two create the file, and `replace` empties it

  File(fs::path path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  const fs::path& path() const { return path_; }
  std::uint64_t size() const;

  // These two may be called from several threads. Reading returns less only at the end of the file.
  std::size_t read_at(std::uint64_t offset, std::span<char> bytes) const;
  void write_at(std::uint64_t offset, std::string_view bytes) const;

  void truncate(std::uint64_t length) const;
  // A hint that these bytes may go to the disk now, so that the next sync has little to wait for.
  void start_writeback(std::uint64_t offset, std::uint64_t length) const;
  // A hint that the file will not be read soon. What is on the disk already leaves the system's cache.
  void release_cache() const;
  void sync() const;
  void close();

  // False if another holds the lock. It ends with this object or its process.
  bool try_lock() const;
  bool is_locked() const;

 private:
  fs::path path_;
  int descriptor_ = -1;
};

using FileFiller = std::function<void(const File&)>;

std::optional<std::uint64_t> size_if_there(const fs::path& path);
inline bool path_exists(const fs::path& path) { return size_if_there(path).has_value(); }
std::chrono::system_clock::time_point time_of_change(const fs::path& path);
std::optional<double> free_bytes_in(const fs::path& folder);
std::vector<std::string> names_in(const fs::path& folder);  // sorted; none if there is no such folder
std::string read_file(const fs::path& path);

// For a name that no other process on any machine will choose.
std::string random_word();

// These are durable once the folder is synced.
void rename_file(const fs::path& from, const fs::path& to);
void rename_if_there(const fs::path& from, const fs::path& to);
void remove_file(const fs::path& path);      // if it is there
void remove_folder(const fs::path& folder);  // with its files, if it is there
void sync_folder(const fs::path& folder);

// These are durable when they return.
void make_folders(const fs::path& folder);
// The file changes all at once or not at all, by way of the file `draft`.
void replace_file(const fs::path& path, const fs::path& draft, const FileFiller& fill);
void replace_file(const fs::path& path, std::string_view bytes);
// The file appears whole. If another is there already, that one stays.
void publish_file(const fs::path& path, std::string_view bytes);

}  // namespace ktour
