#include "frontier/shards.hpp"

#include <tbb/parallel_for.h>

#include <utility>

#include "base/base.hpp"

namespace ktour::frontier {

std::uint32_t Shards::count_for(const Table& table) {
  constexpr std::uint64_t kBucketsEach = 512, kStatesEach = 16384, kMostShards = 1 << 17;
  const std::uint64_t count = std::max(table.buckets() / kBucketsEach, table.states() / kStatesEach);
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(count, 1, kMostShards));
}

// A counting sort, in which each part of the table has places of its own in every shard.
Shards::Shards(Pool& pool, const Table& table, std::uint32_t count, const Key& key)
    : buckets_(pool, table.buckets() * sizeof(Bucket)), starts_(count + 1, &pool) {
  const std::size_t parts = table.parts.size();
  std::pmr::vector<std::size_t> places(parts * count, &pool);
  const auto for_each_place = [&](const auto& visit) {
    const auto visit_part = [&](std::size_t part) {
      table.parts[part].for_each_bucket([&](const Bucket& bucket) {
        const std::uint64_t shard = ((scramble(key(bucket.pattern).bits()) >> 32) * count) >> 32;
        visit(places[part * count + shard], bucket);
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
  for (std::uint32_t shard = 0; shard < count; ++shard) {
    for (std::size_t part = 0; part < parts; ++part) next += std::exchange(places[part * count + shard], next);
    starts_[shard + 1] = next;
  }
  for_each_place([&](std::size_t& place, const Bucket& bucket) { buckets_.data()[place++] = bucket; });
}

}  // namespace ktour::frontier
