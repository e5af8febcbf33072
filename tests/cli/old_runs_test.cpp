// Stopped runs that an earlier release wrote. They are never regenerated: every later release must finish them.
#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;

class Format1 : public support::ShellTest {
 protected:
  void copy_stopped(const std::string& name) const {
    EXPECT_THAT(output("cp -r '" KTOUR_SOURCE_DIR "/tests/data/format-1/" + name + "' run && ktour status run --json"),
                HasSubstr(R"({"state":"stopped")"));
  }
};

TEST_F(Format1, AListingEndsWithEachTourOnce) {
  copy_stopped("listing");
  EXPECT_EQ(output("cp run/tours-* first && ktour resume run && cmp first run/tours-00000000.csv.zst && "
                   "zstd -dc run/tours-* >tours && wc -l <tours && sort -u tours | wc -l"),
            "37568\n37568\n");
  EXPECT_THAT(output("ktour verify run --json"), HasSubstr(R"("valid":true)"));
}

// Its checkpoint holds found tours that share their tails with their mirror images.
TEST_F(Format1, AListingWithImagesEndsWithEachTourOnce) {
  copy_stopped("images");
  EXPECT_THAT(output("ktour resume run && ktour verify run --json"), HasSubstr(R"("valid":true,"tours":"524486")"));
}

TEST_F(Format1, ACountIsFinishedAlongWithASliceThatHadNotBegun) {
  copy_stopped("count");
  EXPECT_EQ(output("ktour resume run && ktour merge run"), "6637920\n");
}

// OEIS A175855.
TEST_F(Format1, AFrontierCountIsFinished) {
  copy_stopped("frontier");
  EXPECT_EQ(output("ktour resume run"), "772473271844923268504474277422663237674924998\n");
}

TEST_F(Format1, ASampleIsFinished) {
  copy_stopped("sample");
  EXPECT_THAT(output("ktour resume run && ktour verify run --json"), HasSubstr(R"("tours":"20000")"));
}

}  // namespace
}  // namespace ktour
