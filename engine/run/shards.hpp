// Shards are written as parts in _run/, and get their names only after a checkpoint covers them. So a later process,
// which may find the remaining tours in another order, never has to take back a shard.
#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <mutex>

#include "run/checksum.hpp"
#include "run/seal_record.hpp"
#include "run/sink.hpp"

namespace ktour {

class ShardWriter : public Sink {
 public:
  // Checks the files that the checkpoint relies on, and changes nothing.
  explicit ShardWriter(RunFolder& run);

  // Brings the folder back to the checkpoint: finishes its renames, and cuts off what came after it.
  void recover();

  std::function<void()> place(SharedBytes block, std::uint64_t tours) override;
  std::uint64_t shard_end(std::uint64_t tours) const override;
  bool is_stream() const override { return false; }
  std::size_t most_open_shards() const override { return most_open_shards_; }

  // One commit for the data, the count and the work. A complete slice's last shard is sealed however short it is.
  void commit(Checkpoint checkpoint, const WorkWriter& work);

 private:
  struct OpenShard {
    std::unique_ptr<File> file;
    std::uint64_t tours = 0, most_tours = 0;
    RunningChecksum edges;
    std::atomic<std::uint64_t> sum_of_middles = 0;  // added by the writing threads

    std::uint64_t checksum() const { return edges.value() + sum_of_middles; }
  };

  void check_open_shard(const ShardState& state);
  std::vector<const File*> files_to_release() const;
  void sync_ahead(const File& last, std::vector<const File*> to_release);
  void finish_early_sync();
  Seal seal(OpenShard& part, std::uint64_t number) const;
  void name_shards(const ShardState& state) const;

  RunFolder& run_;
  const RunPaths& paths_;
  const std::uint64_t header_bytes_;
  const std::size_t most_open_shards_;
  const SealRecord record_;
  const std::uint64_t first_tours_, first_open_tours_;  // those of earlier processes: all, and in the open shard
  std::uint64_t tours_;                                 // with those placed since
  std::vector<Seal> earlier_seals_;
  std::unique_ptr<File> journal_;
  std::deque<OpenShard> parts_;     // those after the sealed shards
  std::uint64_t placed_bytes_ = 0;  // by this process
  std::mutex early_sync_mutex_;     // among the writing threads
  std::future<void> early_sync_;    // ends before the parts close
};

}  // namespace ktour
