#include "run/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <random>
#include <utility>

#include "base/base.hpp"

namespace ktour {
namespace {

FileHook file_hook;

bool is_full_disk(std::int64_t error) { return error == ENOSPC || error == EDQUOT || error == EFBIG; }

[[noreturn]] void fail(std::string_view action, const fs::path& path, int error) {
  const char* const remedy = is_full_disk(error)               ? "make room, then run the same command again"
                             : error == EMFILE                 ? "raise `ulimit -n`, then run the same command again"
                             : error == EIO || error == ESTALE ? "this is no proof of damage, so try again"
                                                               : nullptr;
  throw ResourceError(
      fmt::format("cannot {} {}: {}{}{}", action, shell_word(path.native()), std::generic_category().message(error),
                  remedy != nullptr ? ". Nothing that was committed is lost: " : "", remedy != nullptr ? remedy : ""));
}

// Makes the system call through the hook, again if a signal broke in. A negative result is minus its errno.
template <class Call>
std::int64_t attempt(FileCall kind, const fs::path& path, const Call& call) {
  if (const int error = file_hook ? file_hook(kind, path) : 0; error != 0) return -error;
  std::int64_t result = 0;
  do result = call();
  while (result < 0 && errno == EINTR && kind != FileCall::close);
  return result < 0 ? -errno : result;
}

template <class Call>
std::int64_t must(std::string_view action, FileCall kind, const fs::path& path, const Call& call, int harmless = 0) {
  const std::int64_t result = attempt(kind, path, call);
  if (result < 0 && -result != harmless) fail(action, path, static_cast<int>(-result));
  return result;
}

struct flock whole_file_lock() {
  struct flock lock {};
  lock.l_type = F_WRLCK;
  return lock;
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

fs::path draft_of(const fs::path& path) { return fmt::format("{}.{}.new", path.string(), random_word()); }

FileFiller filler_of(std::string_view bytes) {
  return [bytes](const File& file) { file.write_at(0, bytes); };
}

void write_synced(const fs::path& path, const FileFiller& fill) {
  File file(path, File::Mode::replace);
  fill(file);
  file.sync();
  file.close();
}

// NFS has no RENAME_NOREPLACE, and some other file systems have no links.
int rename_unless_taken(const fs::path& from, const fs::path& to) {
  const int result = renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE);
  return result == 0 || errno == EEXIST ? result : link(from.c_str(), to.c_str());
}

// For a file system with neither. Even there, a folder cannot be renamed onto one that holds a file. So the first to
// come wins `path.first/`, and everyone then copies the winner's bytes to `path`.
void publish_by_election(const fs::path& path, std::string_view bytes) {
  const fs::path ballot = draft_of(path), first = path.string() + ".first", name = path.filename();
  make_folders(ballot);
  write_synced(ballot / name, filler_of(bytes));
  sync_folder(ballot);
  const auto result = attempt(FileCall::rename, first, [&] { return std::rename(ballot.c_str(), first.c_str()); });
  if (result < 0 && !path_exists(first / name)) fail("write", first, static_cast<int>(-result));
  remove_folder(ballot);
  if (!path_exists(path)) replace_file(path, read_file(first / name));
}

}  // namespace

void set_file_hook(FileHook hook) { file_hook = std::move(hook); }

File::File(fs::path path, Mode mode) : path_(std::move(path)) {
  const int flags = mode == Mode::read
                        ? O_RDONLY
                        : O_RDWR | (mode >= Mode::write ? O_CREAT : 0) | (mode == Mode::replace ? O_TRUNC : 0);
  descriptor_ = static_cast<int>(
      must("open", FileCall::open, path_, [&] { return open(path_.c_str(), flags | O_CLOEXEC, 0666); }));
  // If the process has closed stdout or stderr, what it prints must not land in this file.
  if (descriptor_ > STDERR_FILENO) return;
  ::close(std::exchange(descriptor_, fcntl(descriptor_, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  if (descriptor_ < 0) fail("open", path_, EMFILE);
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status {};
  must("read", FileCall::read, path_, [&] { return fstat(descriptor_, &status); });
  return status.st_size;
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> bytes) const {
  std::size_t done = 0;
  for (std::int64_t got = 1; done < bytes.size() && got > 0; done += got) {
    got = must("read", FileCall::read, path_, [&] {
      return pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    });
  }
  return done;
}

void File::write_at(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    done += must("write", FileCall::write, path_, [&] {
      return pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    });
  }
}

void File::truncate(std::uint64_t length) const {
  must("truncate", FileCall::truncate, path_, [&] { return ftruncate(descriptor_, static_cast<off_t>(length)); });
}

// Without a flag to wait, this call takes no error away from the next sync.
void File::start_writeback(std::uint64_t offset, std::uint64_t length) const {
  sync_file_range(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(length), SYNC_FILE_RANGE_WRITE);
}

void File::release_cache() const { posix_fadvise(descriptor_, 0, 0, POSIX_FADV_DONTNEED); }

// EINVAL: some file systems cannot sync a folder.
void File::sync() const {
  must(
      "sync", FileCall::sync, path_, [&] { return fsync(descriptor_); }, EINVAL);
}

void File::close() {
  must("close", FileCall::close, path_, [&] { return ::close(std::exchange(descriptor_, -1)); });
}

bool File::try_lock() const {
  struct flock lock = whole_file_lock();
  const auto error =
      static_cast<int>(-attempt(FileCall::lock, path_, [&] { return fcntl(descriptor_, F_OFD_SETLK, &lock); }));
  // Where the file system has no locks, the lease alone must do.
  if (error == 0 || error == ENOLCK || error == ENOSYS || error == EOPNOTSUPP) return true;
  if (error != EAGAIN && error != EACCES) fail("lock", path_, error);
  return false;
}

bool File::is_locked() const {
  struct flock lock = whole_file_lock();
  return fcntl(descriptor_, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

std::optional<std::uint64_t> size_if_there(const fs::path& path) {
  struct stat status {};
  const auto result = attempt(FileCall::read, path, [&] { return stat(path.c_str(), &status); });
  if (result < 0 && result != -ENOENT && result != -ENOTDIR) fail("read", path, static_cast<int>(-result));
  return result == 0 ? std::optional<std::uint64_t>(status.st_size) : std::nullopt;
}

std::chrono::system_clock::time_point time_of_change(const fs::path& path) {
  struct stat status {};
  must("read", FileCall::read, path, [&] { return stat(path.c_str(), &status); });
  return std::chrono::system_clock::from_time_t(status.st_mtime);
}

std::optional<double> free_bytes_in(const fs::path& folder) {
  std::error_code unknown;
  const auto bytes = static_cast<double>(fs::space(folder, unknown).available);
  return unknown ? std::nullopt : std::optional(bytes);
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  if (!path_exists(folder)) return names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  if (error && error.value() != ENOENT) fail("list", folder, error.value());
  std::sort(names.begin(), names.end());
  return names;
}

std::string read_file(const fs::path& path) {
  const File file(path, File::Mode::read);
  std::string bytes(file.size(), '\0');
  bytes.resize(file.read_at(0, bytes));
  return bytes;
}

std::string random_word() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}", entropy(), entropy());
}

void rename_if_there(const fs::path& from, const fs::path& to) {
  must(
      "write", FileCall::rename, to, [&] { return std::rename(from.c_str(), to.c_str()); }, ENOENT);
}

void rename_file(const fs::path& from, const fs::path& to) {
  must("write", FileCall::rename, to, [&] { return std::rename(from.c_str(), to.c_str()); });
}

void remove_file(const fs::path& path) {
  must(
      "remove", FileCall::remove, path, [&] { return unlink(path.c_str()); }, ENOENT);
}

// Another process may be adding files meanwhile.
void remove_folder(const fs::path& folder) {
  constexpr int kMostRounds = 100;
  for (int round = 1;; ++round) {
    for (const std::string& name : names_in(folder)) remove_file(folder / name);
    const auto error = static_cast<int>(-attempt(FileCall::remove, folder, [&] { return rmdir(folder.c_str()); }));
    if (error == 0 || error == ENOENT) return;
    if (error != ENOTEMPTY || round == kMostRounds) fail("remove", folder, error);
  }
}

void sync_folder(const fs::path& folder) { File(folder, File::Mode::read).sync(); }

void make_folders(const fs::path& folder) {
  if (!folder.has_filename()) return folder.has_relative_path() ? make_folders(folder.parent_path()) : void();
  if (!path_exists(folder_of(folder))) make_folders(folder_of(folder));
  must(
      "create", FileCall::make_folder, folder, [&] { return mkdir(folder.c_str(), 0777); }, EEXIST);
  // A parent that may be entered but not read cannot be opened for a sync.
  if (access(folder_of(folder).c_str(), R_OK) == 0) sync_folder(folder_of(folder));
}

void replace_file(const fs::path& path, const fs::path& draft, const FileFiller& fill) {
  write_synced(draft, fill);
  rename_file(draft, path);
  sync_folder(folder_of(path));
}

void replace_file(const fs::path& path, std::string_view bytes) {
  replace_file(path, draft_of(path), filler_of(bytes));
}

void publish_file(const fs::path& path, std::string_view bytes) {
  const fs::path draft = draft_of(path);
  write_synced(draft, filler_of(bytes));
  const auto error = -attempt(FileCall::link, path, [&] { return rename_unless_taken(draft, path); });
  remove_file(draft);
  if (is_full_disk(error)) fail("write", path, static_cast<int>(error));
  if (error != 0 && error != EEXIST) publish_by_election(path, bytes);
  sync_folder(folder_of(path));
}

}  // namespace ktour
