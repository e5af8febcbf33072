#include "run/inspect.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "run/checksum.hpp"

namespace ktour {
namespace {

std::string shard_fault(const Shard& shard, std::string_view fault) {
  return fmt::format("{} {}. Restore it from a copy, or remove the folder {} and run that work again",
                     shell_word(shard.file.native()), fault, shell_word(shard.file.parent_path().native()));
}

std::string stray(const fs::path& path, std::string_view kind) {
  return fmt::format("{} is not one of the run's {}, and may repeat tours. Move it out of the run's folder",
                     shell_word(path.native()), kind);
}

bool is_own_shard(const RunSpec& spec, const SliceView& slice, const std::string& name) {
  std::uint64_t number = 0;
  std::from_chars(name.data() + kShardPrefix.size(), name.data() + name.size(), number);
  // A running slice seals more shards than its checkpoint knew a moment ago.
  const bool is_sealed =
      slice.state == RunState::running || (slice.checkpoint && number < slice.checkpoint->shards.sealed);
  return is_sealed && slice.paths.shard(spec, number).filename() == name;
}

}  // namespace

std::string_view name_of(RunState state) {
  if (state == RunState::complete) return "complete";
  return state == RunState::running ? "running" : "stopped";
}

RunState RunView::state() const {
  if (std::ranges::count(slices, RunState::running, &SliceView::state) > 0) return RunState::running;
  return std::ranges::count(slices, RunState::stopped, &SliceView::state) > 0 ? RunState::stopped : RunState::complete;
}

mpz_class RunView::tours() const {
  mpz_class total;
  for (const SliceView& slice : slices) {
    if (slice.checkpoint) total += slice.checkpoint->tours;
  }
  return total;
}

RunView inspect_run(const fs::path& folder) {
  RunView run{{folder}, read_manifest(folder)};
  const RunSpec& spec = run.manifest.spec;
  run.limit = run.manifest.first_limit;
  for (int number = 1; number <= std::max(1, spec.slices); ++number) {
    SliceView& slice = run.slices.emplace_back(SliceView{number, run.paths.slice(spec, number)});
    if (path_exists(slice.paths.lock()) && File(slice.paths.lock(), File::Mode::read).is_locked())
      slice.state = RunState::running;
    try {
      slice.checkpoint = read_slice(slice.paths, run.manifest, number);
      if (slice.checkpoint) run.limit = std::max(run.limit, slice.checkpoint->limit);
    } catch (const Damaged& error) {
      slice.damage = marked_text(error);
    }
  }
  for (SliceView& slice : run.slices) {
    if (!slice.checkpoint) continue;
    slice.checkpoint->quota = quota_of(run.limit, slice.number, spec.slices);
    if (slice.checkpoint->complete() && path_exists(slice.paths.success())) slice.state = RunState::complete;
  }
  return run;
}

const SliceView& chosen_slice(const RunView& run, int number, std::optional<int> of) {
  const int slices = run.manifest.spec.slices;
  const std::string folder = shell_word(run.paths.folder.native());
  if (slices == 0) throw InputError(fmt::format("‹slice›: the run in {} is not sliced", folder));
  if (number < 1 || number > slices || of.value_or(slices) != slices)
    throw InputError(fmt::format("‹slice›: the run in {0} has {1} slices; give K/{1}", folder, slices));
  return run.slices[number - 1];
}

std::vector<Shard> shards_of(const RunView& run, const SliceView& slice) {
  std::vector<Shard> shards;
  if (!slice.checkpoint) return shards;
  const ShardState& state = slice.checkpoint->shards;
  for (const Seal& seal : read_journal(slice.paths, state)) {
    // Between a checkpoint and its renames, a sealed shard is not yet one of the run's outputs.
    if (seal.number >= state.named && path_exists(slice.paths.part(seal.number))) break;
    shards.push_back({slice.paths.shard(run.manifest.spec, seal.number), seal});
  }
  return shards;
}

std::optional<std::string> check_length(const Shard& shard) {
  const std::optional<std::uint64_t> size = size_if_there(shard.file);
  if (!size) {
    return shell_word(shard.file.native()) +
           " is missing. If you have moved shards away, add ‹shards-moved›; if not, put it back";
  }
  if (*size == shard.seal.bytes) return std::nullopt;
  return shard_fault(shard, fmt::format("{}: it has {}, and was sealed with {}",
                                        *size < shard.seal.bytes ? "is cut short" : "has changed",
                                        counted(*size, "byte"), with_commas(shard.seal.bytes)));
}

std::optional<std::string> check_contents(const RunSpec& spec, const Shard& shard, const Control& control) {
  if (auto fault = check_length(shard)) return fault;
  const File file(shard.file, File::Mode::read);
  std::string header = shard_header(spec, 0), piece(256 * kPageBytes, '\0');
  file.read_at(0, header);
  RunningChecksum body;
  while (const std::size_t size = file.read_at(header.size() + body.length(), piece)) {
    control.throw_if_stopped();
    body.add({piece.data(), size});
  }
  if (shard_checksum(header, body.value()) == shard.seal.checksum) return std::nullopt;
  return shard_fault(shard, "has changed: its checksum is not the one that it was sealed with");
}

std::optional<std::string> check_strays(const RunView& run, const SliceView& slice) {
  if (!slice.damage.empty()) return std::nullopt;
  for (const std::string& name : names_in(slice.paths.folder)) {
    if (name.starts_with(kShardPrefix) && !is_own_shard(run.manifest.spec, slice, name))
      return stray(slice.paths.folder / name, "shards");
  }
  return std::nullopt;
}

std::optional<std::string> check_strays(const RunView& run) {
  std::set<fs::path> slice_names;
  for (const SliceView& slice : run.slices) {
    slice_names.insert(slice.paths.folder.filename());
    if (auto fault = check_strays(run, slice)) return fault;
  }
  if (run.manifest.spec.slices == 0) return std::nullopt;
  for (const std::string& name : names_in(run.paths.folder)) {
    const RunPaths other{run.paths.folder / name};
    if (name.starts_with(kSlicePrefix) && !slice_names.contains(name) && path_exists(other.state()))
      return stray(other.folder, "slices");
  }
  return std::nullopt;
}

}  // namespace ktour
