#include "graph/diagram.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace ktour {
namespace {

// Rows of bits with no two ones together. The state is the last bit.
struct SparseBits final : SweepSpec {
  std::uint32_t kind_of(int /*level*/) const override { return 0; }
  void append_children(std::uint32_t /*kind*/, SweepState state, std::vector<SweepChild>& children) const override {
    if (state == 0) children.push_back({1, 1});
    children.push_back({0, 0});
  }
  bool may_grow(const DiagramSize& size) const override { return size.links <= most_links; }

  double most_links = INFINITY;
};

TEST(Diagram, HasAWalkForEachRowAndSharesTheLayersThatRepeat) {
  const Diagram diagram = build_diagram(SparseBits(), 30, 0).value();
  EXPECT_EQ(diagram.layers.size(), 2U);
  EXPECT_THAT(diagram.last_states, testing::ElementsAre(0, 1));
  std::vector<int> walks{1, 1};
  for (int level = 29; level >= 0; --level) {
    const DiagramLayer& links = *diagram.layers[diagram.layer_at[level]];
    std::vector<int> before(links.states());
    for (std::uint32_t state = 0; state < links.states(); ++state) {
      for (auto link = links.first[state]; link < links.first[state + 1]; ++link) {
        EXPECT_EQ(links.label[link], links.child[link]);
        before[state] += walks[links.child[link]];
      }
    }
    walks = before;
  }
  EXPECT_THAT(walks, testing::ElementsAre(2178309));  // Fibonacci's number 32
}

TEST(Diagram, CountsSharedLinksOnceAgainstItsBudget) {
  SparseBits spec;
  spec.most_links = 5;
  EXPECT_TRUE(build_diagram(spec, 30, 0));
  spec.most_links = 4;
  EXPECT_FALSE(build_diagram(spec, 30, 0));
}

}  // namespace
}  // namespace ktour
