#include "run/journal.hpp"

#include <sstream>

#include "run/checksum.hpp"

namespace ktour {

std::string seal_line(const Seal& seal, ShardState& state) {
  std::string line = fmt::format("{} {} {} {}\n", seal.number, seal.tours, seal.bytes, in_hex(seal.checksum));
  ++state.sealed;
  state.journal_bytes += line.size();
  state.journal_hash = hash_bytes(line, state.journal_hash);
  return line;
}

std::vector<Seal> read_journal(const RunPaths& slice, const ShardState& state) {
  std::vector<Seal> seals;
  if (state.sealed == 0) return seals;
  if (!path_exists(slice.journal())) throw_damaged(slice.journal(), "it is missing");
  std::istringstream lines(read_file(slice.journal()));
  std::uint64_t hash = 0;
  for (std::string line; seals.size() < state.sealed && std::getline(lines, line) && !lines.eof();) {
    hash = hash_bytes(line + "\n", hash);
    Seal& seal = seals.emplace_back();
    std::istringstream(line) >> seal.number >> seal.tours >> seal.bytes >> std::hex >> seal.checksum;
  }
  if (hash != state.journal_hash) throw_damaged(slice.journal(), "it is cut or changed");
  return seals;
}

std::string shard_header(const RunSpec& spec, std::uint64_t tours) {
  if (spec.format != Format::npy) return "";
  const std::string header = npy_header(spec.problem.board, tours);
  return spec.zstd ? stored_frame(header) : header;
}

std::uint64_t shard_checksum(std::string_view header, std::uint64_t body_checksum) {
  return hash_bytes(header, body_checksum);
}

}  // namespace ktour
