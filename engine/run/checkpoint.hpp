#pragma once

#include <gmpxx.h>

#include <functional>
#include <map>
#include <span>

#include "run/manifest.hpp"

namespace ktour {

// How far a slice's shards have come.
struct ShardState {
  std::uint64_t sealed = 0;
  std::uint64_t named = 0;  // sealed shards from this one on may still have the name of a part
  std::uint64_t journal_bytes = 0, journal_hash = 0;
  // The shard after those. Its bytes and checksum leave out any header.
  std::uint64_t open_tours = 0, open_bytes = 0, open_checksum = 0, open_last_page = 0;
};

// What a checkpoint says of its slice. The work that remains follows it in the file, in the job's own form.
struct Checkpoint {
  std::string fingerprint;
  int slice = 1;
  std::uint64_t limit = kNoLimit;  // the whole run's
  std::uint64_t quota = kNoLimit;  // this slice's share of it
  bool exhausted = false;          // no work remains, whatever the limit
  mpz_class tours;                 // written or counted so far
  double share = 0, seconds = 0;
  ShardState shards;
  std::vector<mpz_class> by_start;           // a count's tours for each cell, if asked for
  std::map<std::string, std::string> facts;  // whatever else a finished count reports

  bool complete() const { return exhausted || (quota != kNoLimit && tours >= quota); }
};

// The tours that slice `number` of `of` writes.
inline std::uint64_t quota_of(std::uint64_t limit, int number, int of) {
  return limit == kNoLimit || of == 0 ? limit : (limit + of - number) / of;
}

// Work may be far too large to hold twice, so it passes in pieces of any size.
using WritePiece = std::function<void(std::span<const char>)>;
using ReadPiece = std::function<void(std::span<char>)>;  // fills the span, or throws
using WorkWriter = std::function<void(const WritePiece& write)>;
using WorkReader = std::function<void(const ReadPiece& read, std::uint64_t size)>;

void write_checkpoint(const File& file, const Checkpoint& checkpoint, const WorkWriter& work);

// These throw Damaged if the file is. The first does not look at the work; the second calls `reader` if there is any.
Checkpoint read_checkpoint(const fs::path& file);
void read_work(const fs::path& file, const WorkReader& reader);

}  // namespace ktour
