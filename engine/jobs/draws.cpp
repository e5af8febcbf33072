#include "jobs/draws.hpp"

#include <tbb/parallel_for.h>

#include <numeric>

#include "format/format.hpp"

namespace ktour {

TourArray run_job(const DrawsJob& job, const Control& control) {
  constexpr std::size_t kDrawsInTask = 1024;
  const Board& board = job.sampler.problem().board;
  const std::size_t squares = board.squares(), index_bytes = npy_item_size(board), row_bytes = squares * index_bytes;
  TourArray array{job.sampler.why_no_tour() ? 0 : job.count, squares, index_bytes};
  if (array.tours > control.memory / row_bytes) {
    throw ResourceError(fmt::format("{} do not fit in ‹memory›; draw fewer at once", counted(job.count, "tour")));
  }
  array.data.reset(new std::uint8_t[array.tours * row_bytes]);
  tbb::parallel_for(std::size_t{0}, array.tours, kDrawsInTask, [&](std::size_t row) {
    std::vector<std::uint64_t> positions(std::min(kDrawsInTask, job.count - row));
    std::iota(positions.begin(), positions.end(), job.first + row);
    std::uint8_t* out = array.data.get() + row * row_bytes;
    for (const Tour& tour : job.sampler.draw(job.seed, positions, control)) {
      for (const Square square : tour) {
        for (std::size_t byte = 0; byte < index_bytes; ++byte) *out++ = static_cast<std::uint8_t>(square >> 8 * byte);
      }
    }
  });
  return array;
}

}  // namespace ktour
