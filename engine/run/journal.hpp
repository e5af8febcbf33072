// The record of a slice's sealed shards, a line for each. It only grows, and the checkpoint says how much of it holds.
#pragma once

#include "run/checkpoint.hpp"
#include "run/paths.hpp"

namespace ktour {

struct Seal {
  std::uint64_t number = 0, tours = 0, bytes = 0, checksum = 0;
  bool operator==(const Seal&) const = default;
};

// Returns their lines, and counts them into `state`.
std::string seal_lines(std::span<const Seal> seals, ShardState& state);

// Up to the first line that is no seal.
std::vector<Seal> seals_in(const std::string& lines);

// Throws Damaged if the journal is not the one that the checkpoint saw.
std::vector<Seal> read_journal(const RunPaths& slice, const ShardState& state);

// What a shard opens with: an npy header, or nothing. Its length does not depend on `tours`.
std::string shard_header(const RunSpec& spec, std::uint64_t tours);

// A shard's checksum, from that of the bytes after its header.
std::uint64_t shard_checksum(std::string_view header, std::uint64_t body_checksum);

}  // namespace ktour
