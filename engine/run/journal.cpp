#include "run/journal.hpp"

#include <sstream>

#include "run/checksum.hpp"

namespace ktour {

std::string seal_lines(std::span<const Seal> seals, ShardState& state) {
  std::string lines;
  for (const Seal& seal : seals) {
    const std::string line = fmt::format("{} {} {} {}\n", seal.number, seal.tours, seal.bytes, in_hex(seal.checksum));
    state.journal_hash = hash_bytes(line, state.journal_hash);
    lines += line;
  }
  state.sealed += seals.size();
  state.journal_bytes += lines.size();
  return lines;
}

std::vector<Seal> seals_in(const std::string& lines) {
  std::vector<Seal> seals;
  std::istringstream words(lines);
  for (Seal seal; words >> std::dec >> seal.number >> seal.tours >> seal.bytes >> std::hex >> seal.checksum;) {
    seals.push_back(seal);
  }
  return seals;
}

std::vector<Seal> read_journal(const RunPaths& slice, const ShardState& state) {
  if (state.sealed == 0) return {};
  if (!path_exists(slice.journal())) throw_damaged(slice.journal(), "it is missing");
  const std::string text = read_file(slice.journal()).substr(0, state.journal_bytes);
  std::vector<Seal> seals = seals_in(text);
  ShardState seen;
  if (seal_lines(seals, seen) != text || seen.journal_hash != state.journal_hash) {
    throw_damaged(slice.journal(), "it is cut or changed");
  }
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
