#include <gmock/gmock.h>

#include "format/format.hpp"
#include "join/join.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

std::string written(const Board& board, const Tour& tour, Format format) {
  std::string text;
  write_tour(board, tour, format, [&](std::string_view piece) { text += piece; });
  return text;
}

TEST(Writer, SpellsEachFormatAsTheManualDoes) {
  const Board ring(3, 3, {4});
  const Tour tour{0, 5, 6, 1, 8, 3, 2, 7};
  EXPECT_EQ(written(ring, tour, Format::moves), "a3 c2 a1 b3 c1 a2 c3 b1\n");
  EXPECT_EQ(written(ring, tour, Format::grid), "  1  4  7\n  6  #  2\n  3  8  5\n");
  EXPECT_EQ(written(ring, tour, Format::csv), "0,5,6,1,8,3,2,7\n");
  EXPECT_EQ(written(ring, tour, Format::jsonl), R"({"moves":["a3","c2","a1","b3","c1","a2","c3","b1"],"closed":true})"
                                                "\n");
  EXPECT_EQ(written(ring, tour, Format::npy), std::string("\0\5\6\1\10\3\2\7", 8));
  EXPECT_EQ(written(ring, tour, Format::raw), written(ring, tour, Format::npy));
  EXPECT_EQ(written(Board(1, 1), {0}, Format::jsonl), R"({"moves":["a1"],"closed":false})"
                                                      "\n");
  EXPECT_EQ(grid_cell_width(Board(9, 11)), 3);
  EXPECT_EQ(grid_cell_width(Board(10, 10)), 4);
}

// A source's first three bundles, and eight later ones of at least 40 tours.
template <class Source>
std::vector<TourBundle> some_bundles(Source& source) {
  std::vector<TourBundle> bundles;
  for (int large = 0; large < 20;) {
    auto quantum = source.begin_quantum();
    quantum->run();
    source.finish_quantum(*quantum);
    for (const TourBundle& bundle : quantum->bundles) {
      large += bundle.size >= 40 ? 1 : 0;
      if (bundle.size >= 40 || bundles.size() < 3) bundles.push_back(bundle);
    }
  }
  bundles.erase(bundles.begin() + 3, bundles.end() - 8);
  return bundles;
}

// Words of equal and unequal lengths, short and long stems and tails, and labels that are not indexes.
TEST(Encoder, EveryKernelAgreesWithTheWriterOfSingleTours) {
  for (const Board& board :
       {Board(8, 8), Board(3, 20), Board(12, 5), Board(9, 9), Board(18, 18), Board(6, 6, {0, 5})}) {
    const search::SearchContext context(Problem{board});
    const Plan plan = make_plan(context, Purpose::list, 0, 1, {});
    WorkQueue work_queue(context, plan, Purpose::list);
    JoinSource join(Problem{board}, 0);
    std::vector<TourBundle> bundles = some_bundles(work_queue);
    bundles.push_back(some_bundles(join).back());
    for (const Format format : {Format::moves, Format::grid, Format::csv, Format::jsonl, Format::raw}) {
      std::vector<Encoder> encoders;
      for (const Isa isa : supported_isas()) encoders.emplace_back(board, format, isa);
      for (const TourBundle& bundle : bundles) {
        bundle.visit(0, std::min<std::size_t>(bundle.size, 40), [&](const TourBatch& batch) {
          std::string expected;
          Tour tour;
          for (std::size_t i = 0; i < batch.size; ++i) {
            batch.copy_tour(i, tour);
            expected += (format == Format::grid ? "\n" : "") + written(board, tour, format);
          }
          for (Encoder& encoder : encoders) {
            std::vector<char> text(batch.size * encoder.bytes_per_tour() + Encoder::kSlack);
            ASSERT_EQ(std::string(text.data(), encoder.encode(batch, text.data())), expected) << describe(board);
          }
        });
      }
    }
  }
}

}  // namespace
}  // namespace ktour
