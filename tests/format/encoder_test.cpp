#include <gmock/gmock.h>

#include "format/format.hpp"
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
  EXPECT_EQ(written(Board(1, 1), {0}, Format::jsonl), R"({"moves":["a1"],"closed":false})"
                                                      "\n");
  EXPECT_EQ(grid_cell_width(Board(9, 11)), 3);
  EXPECT_EQ(grid_cell_width(Board(10, 10)), 4);
}

// Words of equal and unequal lengths, short and long tails, and labels that are not indexes.
TEST(Encoder, AgreesWithTheWriterOfSingleTours) {
  for (const Board& board :
       {Board(8, 8), Board(3, 20), Board(12, 5), Board(9, 9), Board(18, 18), Board(6, 6, {0, 5})}) {
    const search::SearchContext context(Problem{board});
    const Plan plan = make_plan(context, Purpose::list, 0, 1, {});
    WorkQueue work_queue(context, plan, Purpose::list);
    std::vector<TourBundle> bundles;
    for (int large = 0; large < 40;) {
      auto turn = work_queue.begin_turn();
      ASSERT_TRUE(turn);
      turn->take();
      for (const TourBundle& bundle : turn->bundles) {
        large += bundle.size >= 40 ? 1 : 0;
        if (bundle.size > 1 || bundles.size() < 5) bundles.push_back(bundle);
      }
      work_queue.finish_turn(*turn);
    }
    for (const Format format : {Format::moves, Format::grid, Format::csv, Format::jsonl, Format::npy}) {
      Encoder encoder(board, format);
      for (const TourBundle& bundle : std::span(bundles).last(40)) {
        const TourBatch batch = bundle.part(0, std::min<std::size_t>(bundle.size, 40));
        std::string expected;
        Tour tour;
        for (std::size_t i = 0; i < batch.size; ++i) {
          batch.copy_tour(i, tour);
          expected += (format == Format::grid ? "\n" : "") + written(board, tour, format);
        }
        std::vector<char> text(batch.size * encoder.bytes_per_tour() + Encoder::kSlack);
        ASSERT_EQ(std::string(text.data(), encoder.encode(batch, text.data())), expected) << describe(board);
      }
    }
  }
}

}  // namespace
}  // namespace ktour
