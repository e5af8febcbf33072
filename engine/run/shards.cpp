#include "run/shards.hpp"

namespace ktour {
namespace {

void require_bytes(const fs::path& file, std::uint64_t bytes) {
  if (!path_exists(file)) throw_damaged(file, "it is missing");
  if (File(file, File::Mode::read).size() < bytes) throw_damaged(file, "it is shorter than the checkpoint says");
}

}  // namespace

ShardWriter::ShardWriter(RunFolder& run)
    : run_(run), paths_(run.paths()), header_bytes_(shard_header(run.job(), 0).size()) {
  const ShardState& state = run.checkpoint().shards;
  if (state.sealed > 0) require_bytes(paths_.journal(), state.journal_bytes);
  if (const fs::path next = paths_.shard(run.job(), state.sealed); path_exists(next)) {
    throw_damaged(paths_.checkpoint(), fmt::format("it is older than {}", next.string()));
  }
  if (state.open_tours > 0) reopen_part(state);
}

void ShardWriter::reopen_part(const ShardState& state) {
  const std::uint64_t length = header_bytes_ + state.open_bytes;
  require_bytes(paths_.part(state.sealed), length);
  Part& part = parts_.emplace_back(paths_.part(state.sealed), File::Mode::write);
  std::string last_page(state.open_bytes % kPageBytes, '\0');
  part.file.read_at(length - last_page.size(), last_page);
  if (hash_bytes(last_page) != state.open_last_page) throw_damaged(part.file.path(), "its last bytes have changed");
  part.tours = state.open_tours;
  part.edges = RunningChecksum(state.open_bytes, state.open_checksum, std::move(last_page));
}

void ShardWriter::recover() {
  const ShardState& state = run_.checkpoint().shards;
  name_shards(state);
  const fs::path open_part = parts_.empty() ? "" : parts_.front().file.path().filename();
  for (const std::string& name : names_in(paths_.state())) {
    if (name.starts_with(kPartPrefix) && name != open_part) remove_file(paths_.state() / name);
  }
  if (!parts_.empty()) parts_.front().file.truncate(header_bytes_ + state.open_bytes);
  const File journal(paths_.journal(), File::Mode::write);
  if (journal.size() > state.journal_bytes) journal.truncate(state.journal_bytes);
}

std::function<void()> ShardWriter::place(std::string_view bytes, std::uint64_t tours) {
  if (parts_.empty() || parts_.back().tours == run_.job().shard_size) {
    constexpr std::uint64_t kMostShards = 100'000'000;  // their numbers have eight digits
    const std::uint64_t number = run_.checkpoint().shards.sealed + parts_.size();
    if (number == kMostShards) throw ResourceError("a run has at most 100,000,000 shards; use a larger --shard-size");
    parts_.emplace_back(paths_.part(number), File::Mode::replace);
  }
  Part& part = parts_.back();
  const std::uint64_t offset = header_bytes_ + part.edges.length();
  part.tours += tours;
  placed_bytes_ += bytes.size();
  sync_ahead();
  return [&part, offset, bytes, middle = part.edges.add_edges(bytes)] {
    part.sum_of_middles += sum_of_pages(middle.first, middle.bytes);
    part.file.write_at(offset, bytes);
    // The disk works while the search does, and a stop has little left to sync.
    constexpr std::uint64_t kStretch = 4 << 20;
    if (const std::uint64_t stretches = (offset + bytes.size()) / kStretch; stretches > offset / kStretch) {
      part.file.start_writeback(0, stretches * kStretch);
    }
  };
}

// A disk has a cache of its own, which only a sync empties. If that waited for the commit, so would every worker.
void ShardWriter::sync_ahead() {
  constexpr std::uint64_t kWorthASync = 64 << 20, kWorthCaching = 1 << 30;
  if (placed_bytes_ - synced_bytes_ < kWorthASync) return;
  if (early_sync_.valid() && early_sync_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  finish_early_sync();
  // A small run stays in memory for whoever reads it next. A large one is faster if it reuses the same memory.
  std::vector<const File*> to_release;
  if (placed_bytes_ > kWorthCaching) {
    for (const Part& part : parts_) to_release.push_back(&part.file);
  }
  early_sync_ = std::async([&last = parts_.back().file, to_release] {
    last.sync();
    for (const File* const file : to_release) file->release_cache();
  });
}

// Throws if it failed: the system reports a failed write only once.
void ShardWriter::finish_early_sync() {
  if (early_sync_.valid()) early_sync_.get();
  synced_bytes_ = placed_bytes_;
}

std::string ShardWriter::seal(Part& part, ShardState& state) const {
  const std::string header = shard_header(run_.job(), part.tours);
  part.file.write_at(0, header);
  part.file.start_writeback(0, 0);
  return seal_line(
      {state.sealed, part.tours, header.size() + part.edges.length(), shard_checksum(header, part.checksum())}, state);
}

void ShardWriter::commit(Checkpoint checkpoint, const WorkWriter& work) {
  finish_early_sync();
  const ShardState before = run_.checkpoint().shards;
  ShardState& state = checkpoint.shards = {before.sealed, before.sealed, before.journal_bytes, before.journal_hash};
  std::string lines;
  for (Part& part : parts_) {
    if (part.tours == run_.job().shard_size || checkpoint.complete()) {
      lines += seal(part, state);
    } else {
      state.open_tours = part.tours;
      state.open_bytes = part.edges.length();
      state.open_checksum = part.checksum();
      state.open_last_page = hash_bytes(part.edges.last_page());
    }
  }
  for (const Part& part : parts_) part.file.sync();
  for (std::uint64_t number = state.named; number < state.sealed; ++number, parts_.pop_front())
    parts_.front().file.close();
  if (!lines.empty()) {
    File journal(paths_.journal(), File::Mode::write);
    journal.write_at(before.journal_bytes, lines);
    journal.sync();
    journal.close();
  }
  sync_folder(paths_.state());
  run_.commit(std::move(checkpoint), work);
  name_shards(run_.checkpoint().shards);
}

// A shard that has no part got its name before, and may have been moved away since.
void ShardWriter::name_shards(const ShardState& state) const {
  if (state.named == state.sealed) return;
  for (std::uint64_t number = state.named; number < state.sealed; ++number) {
    if (path_exists(paths_.part(number))) rename_file(paths_.part(number), paths_.shard(run_.job(), number));
  }
  sync_folder(paths_.folder);
  sync_folder(paths_.state());
}

}  // namespace ktour
