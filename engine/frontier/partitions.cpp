#include "frontier/partitions.hpp"

#include <tbb/parallel_for.h>

#include <utility>

#include "base/base.hpp"

namespace ktour::frontier {
namespace {

// Calls visit(part, bucket) for each bucket that passes the sieve. The parts of a large table go in parallel.
template <class Visit>
void for_each_sifted(const SiftedTable& sifted, const Visit& visit) {
  const std::vector<TablePart>& parts = sifted.table->parts;
  const auto visit_part = [&](std::size_t part) {
    parts[part].for_each_bucket([&](const Bucket& bucket) {
      if (!sifted.sieve.bars(bucket.pattern)) visit(part, bucket);
    });
  };
  constexpr std::uint64_t kFewBuckets = 1024;
  if (sifted.table->buckets() > kFewBuckets) {
    tbb::task_group_context uncancelled(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, parts.size(), visit_part, uncancelled);
  } else {
    for (std::size_t part = 0; part < parts.size(); ++part) visit_part(part);
  }
}

}  // namespace

SharedTable excerpt_of(MemoryPool& pool, const SiftedTable& sifted) {
  auto excerpt = std::make_shared<StateTable>(pool, static_cast<int>(sifted.table->parts.size()));
  for_each_sifted(sifted, [&](std::size_t part, const Bucket& bucket) { excerpt->parts[part].add_head(bucket); });
  return excerpt;
}

std::uint32_t Partitions::count_for(const StateTable& table) {
  constexpr std::uint64_t kBucketsEach = 512, kStatesEach = 16384, kMostPartitions = 1 << 17;
  const std::uint64_t count = std::max(table.buckets() / kBucketsEach, table.states() / kStatesEach);
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(count, 1, kMostPartitions));
}

// A counting sort. Each part of the table has a range of its own in every partition, so the parts can go in parallel.
Partitions::Partitions(MemoryPool& pool, const SiftedTable& sifted, std::uint32_t count, const PartitionKey& key)
    : partitions_(&pool) {
  const std::size_t parts = sifted.table->parts.size();
  std::pmr::vector<std::size_t> places(parts * count, &pool);
  const auto for_each_place = [&](const auto& visit) {
    for_each_sifted(sifted, [&](std::size_t part, const Bucket& bucket) {
      const std::uint64_t partition = ((scramble(key(bucket.pattern).bits()) >> 32) * count) >> 32;
      visit(partition, places[part * count + partition], bucket);
    });
  };

  for_each_place([](std::size_t, std::size_t& place, const Bucket&) { ++place; });
  partitions_.reserve(count);
  std::span<Bucket> room;
  for (std::uint32_t partition = 0; partition < count; ++partition) {
    std::size_t size = 0;
    for (std::size_t part = 0; part < parts; ++part) size += std::exchange(places[part * count + partition], size);
    if (size > room.size()) {
      const auto& page = pages_.emplace_back(pool, std::max(count > 1 ? pool.page_bytes() : 0, size * sizeof(Bucket)));
      room = {page.data(), page.size()};
    }
    partitions_.push_back(room.first(size));
    room = room.subspan(size);
  }
  for_each_place([&](std::size_t partition, std::size_t& place, const Bucket& bucket) {
    partitions_[partition][place++] = bucket;
  });
}

}  // namespace ktour::frontier
