#include "run/shards.hpp"

namespace ktour {
namespace {

// A commit opens a few files of its own.
std::size_t shards_that_may_be_open() {
  constexpr std::uint64_t kReserved = 8, kEnough = 64;
  return std::clamp(available_descriptors(), kReserved + 1, kReserved + kEnough) - kReserved;
}

}  // namespace

ShardWriter::ShardWriter(RunFolder& run)
    : run_(run),
      paths_(run.paths()),
      header_bytes_(shard_header(run.spec(), 0).size()),
      most_open_shards_(shards_that_may_be_open()),
      record_(run),
      first_tours_(run.spec().writes_tours() ? run.checkpoint().tours.get_ui() : 0),
      first_open_tours_(run.checkpoint().shards.open_tours),
      tours_(first_tours_) {
  const ShardState& state = run.checkpoint().shards;
  run.lease().while_held([&] {
    earlier_seals_ = read_journal(paths_, state);
    if (const fs::path next = paths_.shard(run.spec(), state.sealed); path_exists(next)) {
      throw_damaged(paths_.checkpoint(), "it is older than " + shell_word(next.native()));
    }
    if (state.open_tours > 0) check_open_shard(state);
  });
}

void ShardWriter::check_open_shard(const ShardState& state) {
  const fs::path path = paths_.part(state.sealed);
  const std::uint64_t length = header_bytes_ + state.open_bytes;
  if (const auto size = size_if_there(path); size < length) {
    throw_damaged(path, size ? "it is shorter than the checkpoint says" : "it is missing");
  }
  std::string last_page(state.open_bytes % kPageBytes, '\0');
  File(path, File::Mode::read).read_at(length - last_page.size(), last_page);
  if (hash_bytes(last_page) != state.open_last_page) throw_damaged(path, "its last bytes have changed");
  OpenShard& part = parts_.emplace_back();
  part.tours = state.open_tours;
  part.most_tours = shard_end(tours_) - tours_ + part.tours;
  part.edges = RunningChecksum(state.open_bytes, state.open_checksum, std::move(last_page));
}

void ShardWriter::recover() {
  const ShardState& state = run_.checkpoint().shards;
  Lease& lease = run_.lease();
  for (const Seal& seal : earlier_seals_) record_.require_same(seal);
  ShardState from_nothing;
  record_.keep(0, seal_lines(std::exchange(earlier_seals_, {}), from_nothing));
  name_shards(state);
  const fs::path open_part = parts_.empty() ? "" : paths_.part(state.sealed);
  for (const std::string& name : names_in(paths_.state())) {
    if (name.starts_with(kPartPrefix) && name != open_part.filename()) lease.remove(paths_.state() / name);
  }
  if (!parts_.empty()) parts_.front().file = lease.reopen(open_part, header_bytes_ + state.open_bytes);
  journal_ = lease.reopen(paths_.journal(), state.journal_bytes);
  lease.forget_replaced_writers();
}

// A shard that an earlier process left open began before `tours`. An older release ended no shard at the first limit,
// and may have filled this one past it. It then ends when it is full.
std::uint64_t ShardWriter::shard_end(std::uint64_t tours) const {
  const std::uint64_t open = tours == first_tours_ ? first_open_tours_ : 0, end = record_.shard_end(tours - open);
  return end > tours ? end : tours - open + run_.spec().shard_size;
}

std::function<void()> ShardWriter::place(SharedBytes block, std::uint64_t tours) {
  const std::string_view bytes = block.bytes;
  if (parts_.empty() || parts_.back().tours == parts_.back().most_tours) {
    constexpr std::uint64_t kMostShards = 100'000'000;  // their numbers have eight digits
    const std::uint64_t number = run_.checkpoint().shards.sealed + parts_.size();
    if (number == kMostShards) throw ResourceError("a run has at most 100,000,000 shards; use a larger ‹shard-size›");
    parts_.emplace_back().file = run_.lease().create(paths_.part(number));
    parts_.back().most_tours = shard_end(tours_) - tours_;
  }
  OpenShard& part = parts_.back();
  const std::uint64_t offset = header_bytes_ + part.edges.length();
  part.tours += tours;
  tours_ += tours;
  constexpr std::uint64_t kWorthASync = 64 << 20;
  const bool syncs = placed_bytes_ % kWorthASync + bytes.size() >= kWorthASync;
  placed_bytes_ += bytes.size();
  return [this, &part, offset, bytes, owner = std::move(block.owner), middle = part.edges.add_edges(bytes), syncs,
          to_release = syncs ? files_to_release() : std::vector<const File*>()] {
    part.sum_of_middles += sum_of_pages(middle.first, middle.bytes);
    part.file->write_at(offset, bytes);
    // The disk works while the search does, and a stop has little left to sync.
    constexpr std::uint64_t kStretch = 4 << 20;
    if (const std::uint64_t stretches = (offset + bytes.size()) / kStretch; stretches > offset / kStretch) {
      part.file->start_writeback(0, stretches * kStretch);
    }
    if (syncs) sync_ahead(*part.file, to_release);
  };
}

// A small run stays in memory for whoever reads it next. A large one is faster if it reuses the same memory.
std::vector<const File*> ShardWriter::files_to_release() const {
  constexpr std::uint64_t kWorthCaching = 1 << 30;
  std::vector<const File*> files;
  if (placed_bytes_ > kWorthCaching) {
    for (const OpenShard& part : parts_) files.push_back(part.file.get());
  }
  return files;
}

// A disk has a cache of its own, which only a sync empties. If that waited for the commit, so would every worker.
void ShardWriter::sync_ahead(const File& last, std::vector<const File*> to_release) {
  const std::scoped_lock lock(early_sync_mutex_);
  if (early_sync_.valid() && early_sync_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  finish_early_sync();
  early_sync_ = std::async([&last, files = std::move(to_release)] {
    last.sync();
    for (const File* const file : files) file->release_cache();
  });
}

// Throws if it failed: the system reports a failed write only once.
void ShardWriter::finish_early_sync() {
  if (early_sync_.valid()) early_sync_.get();
}

Seal ShardWriter::seal(OpenShard& part, std::uint64_t number) const {
  const std::string header = shard_header(run_.spec(), part.tours);
  part.file->write_at(0, header);
  part.file->start_writeback(0, 0);
  return {number, part.tours, header.size() + part.edges.length(), shard_checksum(header, part.checksum())};
}

void ShardWriter::commit(Checkpoint checkpoint, const WorkWriter& work) {
  finish_early_sync();
  const ShardState before = run_.checkpoint().shards;
  ShardState& state = checkpoint.shards = {before.sealed, before.sealed, before.journal_bytes, before.journal_hash};
  std::vector<Seal> seals;
  for (OpenShard& part : parts_) {
    if (part.tours == part.most_tours || checkpoint.complete()) {
      record_.require_same(seals.emplace_back(seal(part, before.sealed + seals.size())));
    } else {
      state.open_tours = part.tours;
      state.open_bytes = part.edges.length();
      state.open_checksum = part.checksum();
      state.open_last_page = hash_bytes(part.edges.last_page());
    }
  }
  const std::string lines = seal_lines(seals, state);
  for (const OpenShard& part : parts_) part.file->sync();
  for (std::uint64_t number = state.named; number < state.sealed; ++number, parts_.pop_front())
    parts_.front().file->close();
  if (!lines.empty()) {
    journal_->write_at(before.journal_bytes, lines);
    journal_->sync();
  }
  sync_folder(paths_.state());
  run_.commit(std::move(checkpoint), work);
  record_.keep(before.journal_bytes, lines);
  name_shards(run_.checkpoint().shards);
}

// A shard that has no part got its name before, and may have been moved away since. No writer ever makes a
// sealed part again, so these renames are safe without the lease.
void ShardWriter::name_shards(const ShardState& state) const {
  if (state.named == state.sealed) return;
  for (std::uint64_t number = state.named; number < state.sealed; ++number) {
    rename_if_there(paths_.part(number), paths_.shard(run_.spec(), number));
  }
  sync_folder(paths_.folder);
  sync_folder(paths_.state());
}

}  // namespace ktour
