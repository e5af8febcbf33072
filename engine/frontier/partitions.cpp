#include "frontier/partitions.hpp"

#include <tbb/parallel_for.h>

#include <utility>

#include "base/base.hpp"

namespace ktour::frontier {

std::uint32_t Partitions::count_for(const StateTable& table) {
  constexpr std::uint64_t kBucketsEach = 512, kStatesEach = 16384, kMostPartitions = 1 << 17;
  const std::uint64_t count = std::max(table.buckets() / kBucketsEach, table.states() / kStatesEach);
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(count, 1, kMostPartitions));
}

// A counting sort. Each part of the table has a range of its own in every partition, so the parts can go in parallel.
Partitions::Partitions(MemoryPool& pool, const SiftedTable& sifted, std::uint32_t count, const PartitionKey& key)
    : buckets_(pool), starts_(count + 1, &pool) {
  const StateTable& table = *sifted.table;
  const std::size_t parts = table.parts.size();
  std::pmr::vector<std::size_t> places(parts * count, &pool);
  const auto for_each_place = [&](const auto& visit) {
    const auto visit_part = [&](std::size_t part) {
      table.parts[part].for_each_bucket([&](const Bucket& bucket) {
        if (sifted.sieve.bars(bucket.pattern)) return;
        const std::uint64_t partition = ((scramble(key(bucket.pattern).bits()) >> 32) * count) >> 32;
        visit(places[part * count + partition], bucket);
      });
    };
    if (count > 1) {
      tbb::task_group_context uncancelled(tbb::task_group_context::isolated);
      tbb::parallel_for(std::size_t{0}, parts, visit_part, uncancelled);
    } else {
      for (std::size_t part = 0; part < parts; ++part) visit_part(part);
    }
  };

  for_each_place([](std::size_t& place, const Bucket&) { ++place; });
  std::size_t next = 0;
  for (std::uint32_t partition = 0; partition < count; ++partition) {
    for (std::size_t part = 0; part < parts; ++part) next += std::exchange(places[part * count + partition], next);
    starts_[partition + 1] = next;
  }
  buckets_ = RawArray<Bucket>(pool, next * sizeof(Bucket));
  for_each_place([&](std::size_t& place, const Bucket& bucket) { buckets_.data()[place++] = bucket; });
}

}  // namespace ktour::frontier
