// A copy of a slice's journal that outlives the slice's folder, so that a shard's name always stands for the same
// tours.
//
// A limit ends a shard early: with shards of 5, limits of 7 and then 20 give shards of 5, 2, 5, 5 and 3 tours. The
// slice may then be lost while its shards live on elsewhere. Run again from nothing, it would cut 5, 5, 5 and 5. With
// this record it cuts as before, and each shard is held to its earlier seal.
#pragma once

#include "run/journal.hpp"
#include "run/run_folder.hpp"

namespace ktour {

// A run that is not sliced has no record, as nothing of it outlives its folder.
class SealRecord {
 public:
  // Throws InputError if the slice's limit would end a recorded shard early.
  explicit SealRecord(const RunFolder& run);

  // How many tours the slice has at the end of the shard that begins after `tours`, unless its limit comes first.
  std::uint64_t shard_end(std::uint64_t tours) const;

  // Throws ResourceError if a shard of this number was sealed with other contents.
  void require_same(const Seal& seal) const;

  // Makes the record hold these lines, which the committed journal has from `offset` on.
  void keep(std::uint64_t offset, std::string_view lines) const;

 private:
  const RunFolder& run_;
  fs::path file_;
  std::vector<Seal> seals_;
  std::vector<std::uint64_t> ends_;  // rising
  std::uint64_t bytes_ = 0;          // of the lines of seals_
};

}  // namespace ktour
