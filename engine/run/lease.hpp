// The right to change a slice. A file lock can be lost or be local to one node, so the folder itself fences writers.
//
// Each writer has a folder of its own, _run/writer-NAME, and every change of a name is a rename into or out of it. A
// new writer removes the folders of all others before it reads the checkpoint. From then on their renames fail, however
// long they were paused. They may still hold files open, so the new writer works on copies of those.
#pragma once

#include <memory>

#include "run/paths.hpp"

namespace ktour {

class Lease {
 public:
  // Takes the slice over from any other writer.
  explicit Lease(RunPaths slice);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  // Each of these four throws ResourceError, and changes nothing, once another writer has taken over.

  // The file changes all at once, and is durable on return.
  void replace(const fs::path& path, const FileFiller& fill) const;
  void remove(const fs::path& path) const;
  // An empty file in place of any other, open for writing.
  std::unique_ptr<File> create(const fs::path& path) const;
  // The file cut to `length` bytes, open for writing by this process alone.
  std::unique_ptr<File> reopen(const fs::path& path, std::uint64_t length) const;

  // Calls `action`. If that fails because another writer has taken over, the error says so.
  void while_held(const std::function<void()>& action) const;

  // Call it once each file that a replaced writer may hold open has been reopened or removed.
  void forget_replaced_writers();

  // Call it when nothing more will be written. The next writer then needs no copies.
  void release();

 private:
  void fence(const std::string& writer);
  void require_held() const;
  std::unique_ptr<File> open_if_held(const fs::path& path) const;

  RunPaths slice_;
  std::string name_;
  fs::path own_folder_;             // empty once released
  std::vector<fs::path> replaced_;  // a file for each replaced writer that may be alive
};

}  // namespace ktour
