// What would be left of a folder if the power were cut: only what was synced.
#pragma once

#include <sys/stat.h>

#include <fstream>
#include <map>
#include <sstream>

#include "run/run.hpp"
#include "support/scratch.hpp"

namespace ktour::support {

class DiskModel {
 public:
  // The folder exists, and is empty.
  explicit DiskModel(fs::path root) : root_(std::move(root)) {}

  void on_sync(const fs::path& path) {
    if (fs::is_directory(path)) {
      note_names(path);
    } else {
      std::ostringstream bytes;
      bytes << std::ifstream(path, std::ios::binary).rdbuf();
      contents_[identity(path)] = bytes.str();
    }
  }

  // File systems may write names sooner than they must, and sooner than the data.
  void write_all_names() {
    note_names(root_);
    for (const auto& entry : fs::recursive_directory_iterator(root_)) {
      if (entry.is_directory()) note_names(entry.path());
    }
  }

  void cut_power() {
    fs::remove_all(root_);
    rebuild(root_);
  }

 private:
  static constexpr ino_t kFolder = 0;

  // A link keeps the inode, so that no later file gets its number.
  ino_t identity(const fs::path& file) {
    struct stat status {};
    stat(file.c_str(), &status);
    std::error_code already_kept;
    fs::create_hard_link(file, keeper_.path() / std::to_string(status.st_ino), already_kept);
    return status.st_ino;
  }

  void note_names(const fs::path& folder) {
    auto& names = names_[folder] = {};
    for (const auto& entry : fs::directory_iterator(folder)) {
      names[entry.path().filename()] = entry.is_directory() ? kFolder : identity(entry.path());
    }
  }

  void rebuild(const fs::path& folder) {
    fs::create_directory(folder);
    for (const auto& [name, inode] : names_[folder]) {
      if (inode == kFolder) {
        rebuild(folder / name);
      } else {
        std::ofstream(folder / name, std::ios::binary) << contents_[inode];
      }
    }
  }

  fs::path root_;
  Scratch keeper_;
  std::map<fs::path, std::map<fs::path, ino_t>> names_;
  std::map<ino_t, std::string> contents_;
};

}  // namespace ktour::support
