#include "run/lease.hpp"

#include <unistd.h>

#include <csignal>
#include <fstream>

#include "run/checksum.hpp"

namespace ktour {
namespace {

// The same for two processes only if a process ID means the same to both: one boot of one machine, one namespace.
std::string process_space() {
  std::string boot = random_word();
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  std::error_code unknown;
  return in_hex(hash_bytes(boot + fs::read_symlink("/proc/self/ns/pid", unknown).string())) + "-";
}

bool is_surely_dead(const std::string& writer) {
  const std::string space = process_space();
  return writer.starts_with(space) && kill(std::atoi(&writer[space.size()]), 0) != 0 && errno == ESRCH;
}

void copy_start(const File& from, const File& to, std::uint64_t length) {
  std::string piece;
  for (std::uint64_t at = 0; at < length; at += piece.size()) {
    piece.resize(std::min<std::uint64_t>(1 << 20, length - at));
    from.read_at(at, piece);
    to.write_at(at, piece);
  }
}

}  // namespace

// Each writer makes its folder before it looks for others, so of two that start together at least one is fenced.
Lease::Lease(RunPaths slice)
    : slice_(std::move(slice)),
      name_(fmt::format("{}{}-{}", process_space(), getpid(), random_word())),
      own_folder_(slice_.writer(name_)) {
  make_folders(own_folder_);
  for (const std::string& name : names_in(slice_.state())) {
    if (name.starts_with(kWriterPrefix) && name != own_folder_.filename()) fence(name.substr(kWriterPrefix.size()));
  }
  for (const std::string& name : names_in(slice_.state())) {
    if (name.starts_with(kReplacedPrefix)) replaced_.push_back(slice_.state() / name);
  }
}

Lease::~Lease() {
  try {
    release();
  } catch (const std::exception&) {  // the next writer removes the folder
  }
}

void Lease::fence(const std::string& writer) {
  require_held();
  if (!is_surely_dead(writer)) {
    File(slice_.replaced(writer), File::Mode::write).close();
    sync_folder(slice_.state());
  }
  remove_folder(slice_.writer(writer));
}

void Lease::require_held() const {
  if (!path_exists(slice_.replaced(name_)) && path_exists(own_folder_)) return;
  throw ResourceError(fmt::format(
      "another process has taken over {}, so this one stops and leaves the work to it. Nothing that was committed is "
      "lost. The file system's locks do not reach every node",
      shell_word(slice_.folder.native())));
}

void Lease::while_held(const std::function<void()>& action) const {
  try {
    action();
  } catch (const ResourceError&) {
    require_held();
    throw;
  }
}

void Lease::replace(const fs::path& path, const FileFiller& fill) const {
  while_held([&] { replace_file(path, own_folder_ / path.filename(), fill); });
}

void Lease::remove(const fs::path& path) const {
  while_held([&] {
    rename_if_there(path, own_folder_ / path.filename());
    remove_file(own_folder_ / path.filename());
  });
  require_held();
}

// If the lease is still held after the opening, the file is not one that a later writer made.
std::unique_ptr<File> Lease::open_if_held(const fs::path& path) const {
  std::unique_ptr<File> file;
  while_held([&] { file = std::make_unique<File>(path, File::Mode::update); });
  require_held();
  return file;
}

std::unique_ptr<File> Lease::create(const fs::path& path) const {
  while_held([&] {
    File(own_folder_ / path.filename(), File::Mode::replace).close();
    rename_file(own_folder_ / path.filename(), path);
  });
  return open_if_held(path);
}

std::unique_ptr<File> Lease::reopen(const fs::path& path, std::uint64_t length) const {
  if (length == 0) return create(path);
  if (!replaced_.empty()) replace(path, [&](const File& copy) { copy_start({path, File::Mode::read}, copy, length); });
  std::unique_ptr<File> file = open_if_held(path);
  file->truncate(length);
  return file;
}

void Lease::forget_replaced_writers() {
  for (const fs::path& record : std::exchange(replaced_, {})) remove_file(record);
}

void Lease::release() {
  if (!own_folder_.empty()) remove_folder(std::exchange(own_folder_, {}));
}

}  // namespace ktour
