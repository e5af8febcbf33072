#include "jobs/load.hpp"

#include <span>

#include "import/import.hpp"
#include "run/run.hpp"

namespace ktour {
namespace {

void load_shard(const RunSpec& spec, const Shard& shard, const LoadJob& job, const Control& control) {
  constexpr std::size_t kArrayBytes = 1 << 20;
  if (const auto damage = check_contents(spec, shard, control)) throw ResourceError(*damage);
  const Board& board = spec.problem.board;
  const std::size_t squares = board.squares(), index_bytes = npy_item_size(board);
  TourReader reader(file_source(shard.file, control), {board, parse_input_format(name_of(spec.format))}, control);
  ReadTour tour;
  for (std::uint64_t left = shard.seal.tours; left > 0;) {
    control.throw_if_stopped();
    TourArray array{std::min(left, kArrayBytes / squares / index_bytes), squares, index_bytes};
    array.data.reset(new std::uint8_t[array.tours * squares * index_bytes]);
    std::uint8_t* out = array.data.get();
    for (std::size_t row = 0; row < array.tours; ++row) {
      if (!reader.next(tour) || tour.squares.size() != squares) throw_damaged(shard.file, "a tour is missing from it");
      if (index_bytes == 1) {
        out = std::copy(tour.squares.begin(), tour.squares.end(), out);
      } else {
        out = reinterpret_cast<std::uint8_t*>(
            std::copy(tour.squares.begin(), tour.squares.end(), reinterpret_cast<std::uint16_t*>(out)));
      }
    }
    left -= array.tours;
    job.take(std::move(array));
  }
}

}  // namespace

void run_job(const LoadJob& job, const Control& control) {
  const RunView run = inspect_run(job.folder);
  const RunSpec& spec = run.manifest.spec;
  const std::string folder = shell_word(job.folder.native());
  if (!spec.writes_tours()) throw InputError(fmt::format("{} holds a count, which keeps no tours", folder));
  const auto slices = job.slice ? std::span(&chosen_slice(run, *job.slice), 1) : std::span(run.slices);
  for (const SliceView& slice : slices) {
    if (!slice.damage.empty()) throw ResourceError(slice.damage);
    if (slice.state == RunState::complete || job.partial) continue;
    throw InputError(
        fmt::format("{} is not complete; resume it, or give ‹partial› for the tours that are finished so far",
                    shell_word(slice.paths.folder.native())));
  }
  for (const SliceView& slice : slices) {
    for (const Shard& shard : shards_of(run, slice)) load_shard(spec, shard, job, control);
  }
}

}  // namespace ktour
