// The file is a line of JSON, the line's hash, the work, and the work's checksum.
#include "run/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "base/base.hpp"
#include "run/checksum.hpp"

namespace ktour {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShardState, sealed, named, journal_bytes, journal_hash, open_tours, open_bytes,
                                   open_checksum, open_last_page)

namespace {

constexpr std::size_t kHashLine = 17;
constexpr std::size_t kBufferBytes = 1 << 18, kLongestLine = 1 << 30;

std::string hash_line(std::uint64_t hash) { return in_hex(hash) + "\n"; }

std::string heading(const Checkpoint& at) {
  json by_start = json::array();
  for (const mpz_class& count : at.by_start) by_start.push_back(count.get_str());
  const json record{
      {"fingerprint", at.fingerprint}, {"slice", at.slice},           {"limit", at.limit}, {"quota", at.quota},
      {"exhausted", at.exhausted},     {"tours", at.tours.get_str()}, {"share", at.share}, {"seconds", at.seconds},
      {"shards", at.shards},           {"by_start", by_start},        {"facts", at.facts}};
  const std::string line = record.dump() + "\n";
  return line + hash_line(hash_bytes(line));
}

// The first line, once its hash has been checked.
std::string first_line(const File& file) {
  std::string start;
  for (std::size_t size = 1 << 12; size <= kLongestLine; size *= 8) {
    start.resize(size);
    start.resize(file.read_at(0, start));
    if (start.size() < size || start.find('\n') < size - kHashLine) break;
  }
  const std::size_t length = start.find('\n') + 1;
  if (length == 0 || start.substr(length, kHashLine) != hash_line(hash_bytes(start.substr(0, length)))) {
    throw_damaged(file.path(), "the checksum of its first line is wrong");
  }
  return start.substr(0, length);
}

void check_work(const File& file, std::uint64_t begin, std::uint64_t end) {
  RunningChecksum checksum;
  std::string piece;
  for (std::uint64_t at = begin; at < end; at += kBufferBytes) {
    piece.resize(std::min<std::uint64_t>(kBufferBytes, end - at));
    file.read_at(at, piece);
    checksum.add(piece);
  }
  piece.assign(kHashLine, '\0');
  file.read_at(end, piece);
  if (piece != hash_line(checksum.value())) throw_damaged(file.path(), "the checksum of its remaining work is wrong");
}

}  // namespace

void write_checkpoint(const File& file, const Checkpoint& checkpoint, const WorkWriter& work) {
  const std::string start = heading(checkpoint);
  file.write_at(0, start);
  RunningChecksum checksum;
  std::string buffer;
  const auto append = [&](std::string_view bytes) {
    file.write_at(start.size() + checksum.length(), bytes);
    checksum.add(bytes);
  };
  work([&](std::span<const char> piece) {
    if (buffer.size() + piece.size() <= kBufferBytes) return void(buffer.append(piece.data(), piece.size()));
    append(std::exchange(buffer, {}));
    append({piece.data(), piece.size()});
  });
  append(buffer);
  append(hash_line(checksum.value()));
}

Checkpoint read_checkpoint(const fs::path& file) {
  const std::string line = first_line(File(file, File::Mode::read));
  try {
    const json record = json::parse(line);
    Checkpoint checkpoint{record.at("fingerprint"), record.at("slice"),
                          record.at("limit"),       record.at("quota"),
                          record.at("exhausted"),   mpz_class(record.at("tours").get<std::string>()),
                          record.at("share"),       record.at("seconds"),
                          record.at("shards"),      {},
                          record.at("facts")};
    for (const json& count : record.at("by_start")) checkpoint.by_start.emplace_back(count.get<std::string>());
    return checkpoint;
  } catch (const std::exception&) {
    throw_damaged(file, "it cannot be read as a checkpoint");
  }
}

void read_work(const fs::path& file, const WorkReader& reader) {
  const File source(file, File::Mode::read);
  std::uint64_t at = first_line(source).size() + kHashLine;
  const std::uint64_t end = std::max(at, source.size() - kHashLine);
  check_work(source, at, end);
  std::string buffer;
  std::string_view ready;
  const auto read = [&](std::span<char> piece) {
    for (std::size_t size = 0; !piece.empty(); piece = piece.subspan(size), ready.remove_prefix(size)) {
      if (ready.empty()) {
        if (at == end) throw_damaged(file, "its remaining work is cut short");
        buffer.resize(std::min<std::uint64_t>(kBufferBytes, end - at));
        source.read_at(std::exchange(at, at + buffer.size()), buffer);
        ready = buffer;
      }
      size = ready.copy(piece.data(), piece.size());
    }
  };
  try {
    if (reader && end > at) reader(read, end - at);
  } catch (const json::exception&) {
    throw_damaged(file, "its remaining work cannot be read");
  }
}

}  // namespace ktour
