#include "run/run_folder.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "run/checksum.hpp"

namespace ktour {
namespace {

std::optional<fs::path> any_output_in(const RunPaths& paths) {
  for (const std::string& name : names_in(paths.folder)) {
    if (name.starts_with(kShardPrefix) || name == paths.success().filename()) return paths.folder / name;
  }
  return std::nullopt;
}

bool has_checkpoints(const RunPaths& run) {
  return path_exists(run.checkpoint()) || std::ranges::any_of(names_in(run.folder), [&](const std::string& name) {
           return name.starts_with(kSlicePrefix) && path_exists(RunPaths{run.folder / name}.checkpoint());
         });
}

[[noreturn]] void refuse_stray(const fs::path& output) {
  throw InputError(fmt::format(
      "{} is in the way: it has the name of a run's output, but no run here made it. Move it, or give another ‹out›",
      shell_word(output.native())));
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

// The plan comes first, so that whoever sees the manifest finds it.
Manifest publish_manifest(const RunFolder::Request& request) {
  const RunPaths run{request.folder};
  const RunFolder::SavedPlan plan = request.make_plan ? request.make_plan() : RunFolder::SavedPlan{};
  std::string frame;
  if (request.make_plan) compress_frame(plan.bytes, frame);
  const Manifest ours{request.spec, request.limit, request.make_plan ? in_hex(hash_bytes(plan.bytes)) : "", plan.depth};
  make_folders(run.folder);
  make_folders(run.state());
  if (request.make_plan) replace_file(run.plan(ours.plan_checksum), frame);
  publish_file(run.manifest(), to_text(ours));
  Manifest first = read_manifest(run.folder);
  if (request.make_plan && first.plan_checksum != ours.plan_checksum) remove_file(run.plan(ours.plan_checksum));
  return first;
}

Manifest manifest_for(const RunFolder::Request& request) {
  const RunPaths run{request.folder};
  if (path_exists(run.folder) && !path_exists(run.folder / ".")) {
    throw InputError(fmt::format("‹out› {}: that is a file; give a folder", shell_word(run.folder.native())));
  }
  // Another process may begin the run at any moment, so look for its manifest after its other files.
  if (const auto output = any_output_in(run); output && !holds_run(run.folder)) refuse_stray(*output);
  Manifest manifest = holds_run(run.folder) ? read_manifest(run.folder) : publish_manifest(request);
  require_same_job(manifest, request.spec, run.folder);
  return manifest;
}

std::string limit_in_words(std::uint64_t limit) {
  return limit == kNoLimit ? "no ‹limit›" : fmt::format("‹limit {}›", limit);
}

}  // namespace

bool holds_run(const fs::path& folder) { return path_exists(RunPaths{folder}.manifest()) || has_checkpoints({folder}); }

Manifest read_manifest(const fs::path& folder) {
  const RunPaths run{folder};
  if (!holds_run(folder)) {
    throw InputError(fmt::format("{} {}; give the folder that was a run's ‹out›", shell_word(folder.native()),
                                 path_exists(folder) ? "holds no run" : "does not exist"));
  }
  if (path_exists(run.manifest())) return parse_manifest(read_file(run.manifest()), run.manifest());
  if (const fs::path parent = folder / ".."; path_exists(RunPaths{parent}.manifest())) {
    throw InputError(fmt::format("{} is one slice; give the run's folder, {}", shell_word(folder.native()),
                                 shell_word(parent.lexically_normal().native())));
  }
  throw_damaged(run.manifest(), "it is missing (a copy of a run needs the whole of _run/)");
}

std::string read_plan(const RunPaths& run, const Manifest& manifest) {
  const fs::path file = run.plan(manifest.plan_checksum);
  if (!path_exists(file)) throw_damaged(file, "it is missing");
  const std::string frame = read_file(file);
  try {
    std::string bytes = decompress_frame(frame);
    if (in_hex(hash_bytes(bytes)) != manifest.plan_checksum) throw ResourceError("its checksum is wrong");
    return bytes;
  } catch (const ResourceError& error) {
    throw_damaged(file, marked_text(error));
  }
}

std::optional<Checkpoint> read_slice(const RunPaths& slice, const Manifest& manifest, int number) {
  // The first checkpoint comes before the journal, so look for it last.
  if (const bool has_journal = path_exists(slice.journal()); !path_exists(slice.checkpoint())) {
    if (has_journal) throw_damaged(slice.checkpoint(), "it is missing");
    return std::nullopt;
  }
  Checkpoint checkpoint = read_checkpoint(slice.checkpoint());
  if (checkpoint.fingerprint != manifest.fingerprint) throw_damaged(slice.checkpoint(), "it belongs to another run");
  if (checkpoint.slice != number)
    throw_damaged(slice.checkpoint(), fmt::format("it is that of slice {}", checkpoint.slice));
  return checkpoint;
}

RunFolder::RunFolder(const Request& request)
    : run_{request.folder},
      manifest_(manifest_for(request)),
      slice_(run_.slice(spec(), request.slice)),
      interval_(request.checkpoint_seconds) {
  make_folders(slice_.folder);
  make_folders(slice_.state());
  lock_ = std::make_unique<File>(slice_.lock(), File::Mode::write);
  if (!lock_->try_lock()) {
    throw RunInUse(
        fmt::format("{} is in use: a live process is writing it. Wait for it or stop it; `ktour status {}` "
                    "shows how far it is",
                    shell_word(slice_.folder.native()), shell_word(run_.folder.native())));
  }
  // A refusal must not fence a live writer, and one may commit until it is fenced. So read before and after.
  read_last_checkpoint(request);
  lease_.emplace(slice_);
  read_last_checkpoint(request);
  clock_ = {};
}

void RunFolder::read_last_checkpoint(const Request& request) {
  const std::optional<fs::path> output = any_output_in(slice_);
  const std::optional<Checkpoint> last = read_slice(slice_, manifest_, request.slice);
  if (!last && output) refuse_stray(*output);
  if (const std::uint64_t limit = last ? last->limit : manifest_.first_limit; request.limit < limit) {
    throw InputError(fmt::format("{} holds a run with {}, and {} is lower. Give at least that limit, or another ‹out›",
                                 shell_word(slice_.folder.native()), limit_in_words(limit),
                                 limit_in_words(request.limit)));
  }
  resumed_ = last.has_value();
  limit_raised_ = last && request.limit > last->limit;
  checkpoint_ = last.value_or(Checkpoint{manifest_.fingerprint, request.slice});
  checkpoint_.limit = request.limit;
  checkpoint_.quota = quota_of(request.limit, request.slice, spec().slices);
}

void RunFolder::read_work(const WorkReader& reader) const {
  if (resumed_) ktour::read_work(slice_.checkpoint(), reader);
}

void RunFolder::start_again() {
  checkpoint_ = {checkpoint_.fingerprint, checkpoint_.slice};
  resumed_ = false;
}

void RunFolder::begin() {
  // The last writer may have died before it synced what this one builds on.
  if (spec().slices > 0) sync_folder(run_.state());
  sync_folder(slice_.state());
  const std::string writer = fmt::format("{} {}\n", getpid(), host_name());
  lock_->write_at(0, writer);
  lock_->truncate(writer.size());
  for (const RunPaths& paths : {run_, slice_}) {
    if ((checkpoint_.complete() && !limit_raised_) || !path_exists(paths.success())) continue;
    lease_->remove(paths.success());
    sync_folder(paths.folder);
  }
  if (resumed_ && !limit_raised_) return;
  std::string work;
  read_work([&](const auto& read, std::uint64_t size) { read(work.assign(size, '\0')); });
  commit(checkpoint_, [&](const auto& write) { write(work); });
}

void RunFolder::commit(Checkpoint checkpoint, const WorkWriter& work) {
  const double began = clock_.seconds();
  checkpoint.seconds = checkpoint_.seconds + began - commit_began_;
  lease_->replace(slice_.checkpoint(), [&](const File& file) { write_checkpoint(file, checkpoint, work); });
  checkpoint_ = std::move(checkpoint);
  commit_began_ = began;
  commit_ended_ = clock_.seconds();
}

void RunFolder::finish() {
  if (checkpoint_.complete()) {
    if (!path_exists(slice_.success())) lease_->replace(slice_.success(), [](const File& /*empty*/) {});
    sync_folder(slice_.folder);
  }
  lease_->release();
  if (checkpoint_.complete()) return;
  const std::string slice = spec().slices > 0 ? fmt::format(" --slice {}/{}", checkpoint_.slice, spec().slices) : "";
  throw Stopped(fmt::format("the work is saved. Go on with `ktour resume {}{}`, or the same command again",
                            shell_word(run_.folder.native()), slice));
}

}  // namespace ktour
