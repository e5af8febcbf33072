// Where each file of a run lies. docs/run-folder.md describes them.
#pragma once

#include <fmt/format.h>

#include "run/manifest.hpp"

namespace ktour {

inline constexpr std::string_view kShardPrefix = "tours-", kSlicePrefix = "slice-", kPartPrefix = "part-",
                                  kWriterPrefix = "writer-", kReplacedPrefix = "replaced-";

// The folder of a run or of one slice. A run that is not sliced has both kinds of files in one.
struct RunPaths {
  fs::path folder;

  RunPaths slice(const RunSpec& spec, int number) const {
    if (spec.slices == 0) return *this;
    return {folder / fmt::format("{}{:0{}}", kSlicePrefix, number,
                                 std::max<std::size_t>(4, std::to_string(spec.slices).size()))};
  }

  fs::path state() const { return folder / "_run"; }
  fs::path success() const { return folder / "_SUCCESS"; }

  fs::path manifest() const { return state() / "manifest.json"; }
  fs::path plan(std::string_view checksum) const { return state() / fmt::format("plan-{}", checksum); }
  fs::path seals() const { return state() / "seals"; }
  fs::path top_up() const { return state() / "top-up"; }

  fs::path lock() const { return state() / "lock"; }
  fs::path writer(std::string_view name) const { return state() / fmt::format("{}{}", kWriterPrefix, name); }
  fs::path replaced(std::string_view name) const { return state() / fmt::format("{}{}", kReplacedPrefix, name); }
  fs::path checkpoint() const { return state() / "checkpoint"; }
  fs::path journal() const { return state() / "journal"; }
  fs::path part(std::uint64_t number) const { return state() / fmt::format("{}{:08}", kPartPrefix, number); }
  fs::path shard(const RunSpec& spec, std::uint64_t number) const {
    return folder /
           fmt::format("{}{:08}{}{}", kShardPrefix, number, file_extension(spec.format), spec.zstd ? ".zst" : "");
  }
};

}  // namespace ktour
