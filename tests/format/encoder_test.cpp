#include <gmock/gmock.h>

#include <numeric>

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

// One encoder for each kernel takes all the bundles, so that its tables have to follow them.
void expect_kernels_to_agree(const Board& board, const std::vector<TourBundle>& bundles) {
  for (const Format format : {Format::moves, Format::grid, Format::csv, Format::jsonl, Format::raw}) {
    if (format == Format::grid && board.is_graph()) continue;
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

// Words of equal and unequal lengths, short and long stems and tails, and labels that are not indexes.
TEST(Encoder, EveryKernelAgreesWithTheWriterOfSingleTours) {
  for (const Board& board : {Board(8, 8), Board(3, 20), Board(12, 5), Board(9, 9), Board(11, 11), Board(18, 18),
                             Board(6, 6, {0, 5}), Board(6, 8, {0, 7})}) {
    const search::SearchContext context(Problem{board});
    const Plan plan = make_plan(context, Purpose::list, 0, 1, {});
    WorkQueue work_queue(context, plan, Purpose::list);
    JoinSource join(Problem{board}, 0);
    std::vector<TourBundle> bundles = some_bundles(work_queue);
    bundles.push_back(some_bundles(join).back());
    expect_kernels_to_agree(board, bundles);
  }
}

// On the chessboard, a transposed tour has a kernel of its own. A twin's tail is as long as a tail can be.
TEST(Encoder, EveryKernelSpellsMirrorImagesAndTwins) {
  for (const Problem& problem : {Problem{}, Problem{.closed = true}}) {
    const search::SearchContext context(problem);
    const Plan plan = make_plan(context, Purpose::list, 1, 1, {});
    WorkQueue work_queue(context, plan, Purpose::list);
    expect_kernels_to_agree(problem.board, some_bundles(work_queue));
  }
}

// A complete graph but for one edge, so that tours may be open or closed. Each name has `shortest` to `longest` bytes.
Board graph_with_names(int vertices, int shortest, int longest, Random& random) {
  const std::vector<std::string> fillers{"x", "'", "é", "♞", "(", ","};
  std::vector<std::string> names;
  std::vector<Edge> edges;
  for (int vertex = 0; vertex < vertices; ++vertex) {
    const std::size_t length = shortest + random.below(longest - shortest + 1);
    std::string& name = names.emplace_back(1, static_cast<char>('#' + vertex + (vertex >= '\\' - '#' ? 1 : 0)));
    while (name.size() < length) {
      if (const std::string& more = fillers[random.below(fillers.size())]; name.size() + more.size() <= length)
        name += more;
    }
    for (int earlier = vertex == 1 ? 1 : 0; earlier < vertex; ++earlier) edges.emplace_back(earlier, vertex);
  }
  return Board::of_graph(names, edges);
}

// From vertex 0, and then 2. Labels are in any order, and the bytes between the tails are noise.
TourBundle random_bundle(int vertices, int tail_length, int stride, Random& random) {
  constexpr std::size_t kTours = 40;
  const auto shuffle = [&](auto first, std::size_t size) {
    for (; size > 1; --size) std::swap(first[size - 1], first[random.below(size)]);
  };
  TourBundle bundle{{0}, {}, nullptr, tail_length, stride, kTours};
  for (Square vertex = 2; std::ssize(bundle.stem) + tail_length < vertices; ++vertex) bundle.stem.push_back(vertex);
  bundle.squares.push_back(1);
  for (Square vertex = vertices - tail_length + 1; vertex < vertices; ++vertex) bundle.squares.push_back(vertex);
  shuffle(bundle.squares.begin(), bundle.squares.size());
  const auto tails = std::make_shared<std::vector<std::uint8_t>>(kTours * stride);
  for (std::uint8_t& byte : *tails) byte = static_cast<std::uint8_t>(random.below(256));
  for (std::size_t i = 0; i < kTours; ++i) {
    std::iota(&(*tails)[i * stride], &(*tails)[i * stride] + tail_length, 0);
    shuffle(&(*tails)[i * stride], tail_length);
  }
  bundle.tails = {tails, tails->data()};
  return bundle;
}

TEST(Encoder, SpellsAGraphsNamesOfAnyLength) {
  Random random(0);
  for (int longest = 1; longest <= 40; ++longest) {
    for (int trial = 0; trial < (longest <= 3 ? 24 : 2); ++trial) {
      const int tail_length = 1 + static_cast<int>(random.below(TourBatch::kLabels));
      const int vertices = tail_length + 2 + static_cast<int>(random.below(10));
      const Board graph = graph_with_names(vertices, trial % 2 == 0 ? longest : 1, longest, random);
      expect_kernels_to_agree(graph, {random_bundle(vertices, tail_length, TourBatch::kLabels, random),
                                      random_bundle(vertices, tail_length, tail_length, random)});
    }
  }
}

}  // namespace
}  // namespace ktour
