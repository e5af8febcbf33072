#include "run/seal_record.hpp"

#include <algorithm>

namespace ktour {

SealRecord::SealRecord(const RunFolder& run) : run_(run) {
  const int slices = run.spec().slices, slice = run.checkpoint().slice;
  if (slices == 0) return;
  file_ = run.run_paths().seals() / run.paths().folder.filename();
  const std::string text = path_exists(file_) ? read_file(file_) : "";
  ShardState sound;  // a power cut may have torn the last lines
  for (const Seal& seal : seals_in(text)) {
    if (const std::string line = seal_lines({&seal, 1}, sound); text.compare(bytes_, line.size(), line) != 0) break;
    bytes_ = sound.journal_bytes;
    seals_.push_back(seal);
    ends_.push_back(seal.tours + (ends_.empty() ? 0 : ends_.back()));
  }
  const std::uint64_t recorded = ends_.empty() ? 0 : ends_.back(), quota = run.checkpoint().quota;
  if (quota > 0 && quota < recorded && !std::ranges::binary_search(ends_, quota)) {
    throw InputError(
        fmt::format("{} had a higher limit before, and this one would cut a shard elsewhere. Give ‹limit {}› or more",
                    shell_word(run.paths().folder.native()), (recorded - 1) * slices + slice));
  }
  // The manifest alone tells of this cut, so it holds for a slice that was lost before it had a record.
  if (const std::uint64_t first = quota_of(run.manifest().first_limit, slice, slices); first > recorded)
    ends_.push_back(first);
}

std::uint64_t SealRecord::shard_end(std::uint64_t tours) const {
  const auto end = std::ranges::upper_bound(ends_, tours);
  return std::min(tours + run_.spec().shard_size, end == ends_.end() ? kNoLimit : *end);
}

void SealRecord::require_same(const Seal& seal) const {
  if (seal.number >= seals_.size() || seal == seals_[seal.number]) return;
  throw ResourceError(
      fmt::format("{} would differ from the shard that had this name before, which another version of ktour or zstd "
                  "wrote. Go on with that version; or delete all copies of this slice's old shards, and then {}",
                  shell_word(run_.paths().shard(run_.spec(), seal.number).native()), shell_word(file_.native())));
}

void SealRecord::keep(std::uint64_t offset, std::string_view lines) const {
  if (file_.empty() || lines.empty() || offset + lines.size() <= bytes_) return;
  make_folders(file_.parent_path());
  File record(file_, File::Mode::write);
  record.write_at(offset, lines);
  record.sync();
  record.close();
  if (offset == 0) sync_folder(file_.parent_path());
}

}  // namespace ktour
