#include "jobs/draws.hpp"

#include <tbb/parallel_for.h>

#include "format/format.hpp"

namespace ktour {

// The sampler numbers its draws by one word. The higher words of a number go into the seed.
std::vector<Tour> draws_of(DrawsJob job, const Control& control) {
  std::vector<Tour> tours;
  while (job.count > 0) {
    std::uint64_t seed = job.seed;
    for (mpz_class higher = job.first >> 64; higher > 0; higher >>= 64)
      seed = scramble(scramble(seed) + ~higher.get_ui());
    const std::uint64_t first = job.first.get_ui();
    std::vector<std::uint64_t> indexes(std::min(job.count - 1, (UINT64_MAX - first) / job.stride) + 1);
    for (std::size_t i = 0; i < indexes.size(); ++i) indexes[i] = first + i * job.stride;
    std::ranges::move(job.sampler.draw(seed, indexes, control), std::back_inserter(tours));
    job.first += mpz_class(indexes.size()) * job.stride;
    job.count -= indexes.size();
  }
  return tours;
}

TourArray run_job(const DrawsJob& job, const Control& control) {
  constexpr std::size_t kDrawsInTask = 1024;
  TourArray array = array_for(job.sampler.problem().board, job.sampler.why_no_tour() ? 0 : job.count, control);
  tbb::parallel_for(std::size_t{0}, array.tours, kDrawsInTask, [&](std::size_t row) {
    const DrawsJob part{job.sampler, job.seed, job.first + mpz_class(row) * job.stride,
                        std::min(kDrawsInTask, job.count - row), job.stride};
    for (const Tour& tour : draws_of(part, control)) put_row(array, row++, tour);
  });
  return array;
}

TourArray array_for(const Board& board, std::size_t tours, const Control& control) {
  TourArray array{tours, static_cast<std::size_t>(board.squares()), static_cast<std::size_t>(npy_item_size(board))};
  const std::size_t row_bytes = array.squares * array.index_bytes;
  if (tours > std::min<std::uint64_t>(control.memory, PTRDIFF_MAX) / row_bytes)
    throw ResourceError(fmt::format("{} do not fit in ‹memory›; take fewer at once", counted(tours, "tour")));
  array.data.reset(new std::uint8_t[tours * row_bytes]);
  return array;
}

void put_row(const TourArray& array, std::size_t row, const Tour& tour) {
  const std::size_t index_bytes = array.index_bytes;
  std::uint8_t* out = array.data.get() + row * array.squares * index_bytes;
  for (const Square square : tour) {
    for (std::size_t byte = 0; byte < index_bytes; ++byte) *out++ = static_cast<std::uint8_t>(square >> 8 * byte);
  }
}

}  // namespace ktour
