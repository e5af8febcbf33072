// Stopped runs that an earlier release wrote. They are never regenerated: every later release must finish them, and
// must build on their saved work. So each test takes some of that work away or marks it, and looks for the effect.
#include <nlohmann/json.hpp>

#include "cli/shell.hpp"
#include "run/run.hpp"

namespace ktour {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

class OldRuns : public support::ShellTest {
 protected:
  void copy_stopped(const std::string& name) const {
    open_stopped("cp -r '" KTOUR_SOURCE_DIR "/tests/data/format-1/" + name + "' run");
  }
  void unpack_stopped(const std::string& name) const {
    open_stopped("mkdir run; zstd -dc '" KTOUR_SOURCE_DIR "/tests/data/release-1.1/" + name +
                 ".tar.zst' | tar x -C run");
  }
  void open_stopped(const std::string& copy) const {
    EXPECT_THAT(output("rm -rf run; " + copy + " && ktour status run --json"), HasSubstr(R"({"state":"stopped")"));
  }

  // Resumes while the sealed shards are elsewhere, and fails if one of them is written again.
  void resume_without_shards(const std::string& slice) const {
    output("set -e; mkdir away; mv " + slice + "/tours-* away; ktour resume run; mv -n away/* " + slice +
           "; rmdir away");
  }

  void change_work(const std::string& slice, const std::function<void(std::string&)>& change) const {
    const fs::path file = folder.path() / slice / "_run/checkpoint";
    const Checkpoint checkpoint = read_checkpoint(file);
    std::string work;
    read_work(file, [&](const ReadPiece& read, std::uint64_t size) { read(work.assign(size, '\0')); });
    change(work);
    write_checkpoint({file, File::Mode::replace}, checkpoint, [&](const WritePiece& write) { write(work); });
  }

  void change_record(const std::string& slice, const std::function<void(json&)>& change) const {
    change_work(slice, [&](std::string& work) {
      json record = json::from_cbor(decompress_frame(work));
      change(record);
      std::string bytes;
      json::to_cbor(record, bytes);
      compress_frame(bytes, work);
    });
  }

  void add_to_saved_count(const std::string& slice, int tours) const {
    change_record(slice, [&](json& record) {
      json source = json::from_cbor(record["source"].get_binary());
      source["tours"] = source["tours"].get<int>() + tours;
      source["tours_by_start"][0] = source["tours_by_start"][0].get<int>() + tours;
      record["source"] = json::binary(json::to_cbor(source));
    });
  }

  void expect_valid(const std::string& tours) const {
    EXPECT_THAT(output("ktour verify run --json"), HasSubstr(R"("valid":true,"tours":")" + tours + '"'));
  }
};

TEST_F(OldRuns, AListingEndsWithEachTourOnce) {
  copy_stopped("listing");
  resume_without_shards("run");
  EXPECT_EQ(output("zstd -dc run/tours-* >tours && wc -l <tours && sort -u tours | wc -l"), "37568\n37568\n");
  expect_valid("37568");
}

// Its checkpoint holds found tours that share their tails with their mirror images.
TEST_F(OldRuns, AListingWithImagesEndsWithEachTourOnce) {
  copy_stopped("images");
  output("ktour resume run");
  expect_valid("524486");

  copy_stopped("images");
  int dropped = 0;
  change_record("run", [&](json& record) {
    dropped = record["found"].back()["tours"];
    record["found"].erase(record["found"].size() - 1);
  });
  EXPECT_EQ(output("ktour resume run && ktour merge run"), std::to_string(524486 - dropped) + "\n");
}

// OEIS A083386.
TEST_F(OldRuns, ASlicedListingIsFinished) {
  copy_stopped("sliced");
  resume_without_shards("run/slice-0002");
  EXPECT_EQ(output("ktour merge run"), "1245736\n");
  expect_valid("1245736");
}

TEST_F(OldRuns, ACountIsFinishedAlongWithASliceThatHadNotBegun) {
  copy_stopped("count");
  add_to_saved_count("run/slice-0002", 10'000'000);
  EXPECT_EQ(output("ktour resume run && ktour merge run"), std::to_string(10'000'000 + 6637920) + "\n");
}

TEST_F(OldRuns, ACountByStartIsFinished) {
  copy_stopped("by-start");
  add_to_saved_count("run", 100'000);
  std::string grid = output("ktour count --board 6 --by-start --method frontier");
  ASSERT_THAT(grid, ::testing::StartsWith("524486"));
  grid[0] = '6';
  EXPECT_EQ(output("ktour resume run"), grid);
}

TEST_F(OldRuns, AFrontierCountIsFinishedFromItsTable) {
  const std::string count = "772473271844923268504474277422663237674924998\n";  // OEIS A175855
  copy_stopped("frontier");
  EXPECT_EQ(output("ktour resume run"), count);

  // The work ends with the table, whose last word is the count of a state.
  copy_stopped("frontier");
  change_work("run", [](std::string& work) { work[work.size() - 8] ^= 1; });
  EXPECT_NE(output("ktour resume run"), count);
}

TEST_F(OldRuns, ASampleIsFinished) {
  copy_stopped("sample");
  resume_without_shards("run");
  expect_valid("20000");
}

TEST_F(OldRuns, ADistinctSampleRemembersItsTours) {
  copy_stopped("distinct");
  resume_without_shards("run");
  expect_valid("37568");
}

// Each stopped inside a shard. The checksums are those of the bytes that release 1.1 ends with.
TEST_F(OldRuns, JoinsAndASampleOfClassesEndWithTheSameBytes) {
  for (const auto& [name, cksum] : {std::pair{"join-open", "1790617572 3381120"},
                                    {"join-closed", "3977827518 3200128"},
                                    {"join-stems", "3532269909 5000000"},
                                    {"join-sliced", "3581700490 44840796"},
                                    {"classes", "4216363521 1500000"}}) {
    unpack_stopped(name);
    EXPECT_THAT(run("ktour resume run").err, HasSubstr("carrying on after")) << name;
    EXPECT_EQ(output("find run -name 'tours-*' | sort | xargs cat | cksum"), std::string(cksum) + "\n") << name;
  }
}

// The first two have format 2.
TEST_F(OldRuns, ListingsOfAKingAGraphAndSymmetricToursEndWithEachTourOnce) {
  for (const auto& [name, tours] : {std::pair{"king", "5670"}, {"graph", "1344"}, {"symmetric", "5634"}}) {
    unpack_stopped(name);
    resume_without_shards("run");
    expect_valid(tours);
  }
}

TEST_F(OldRuns, AFrontierCountKeepsItsFinishedPassesAndTheOneItHasBegun) {
  const std::string count = "34524432316\n";  // OEIS A193054
  unpack_stopped("frontier-mid-pass");
  EXPECT_EQ(output("ktour resume run"), count);

  unpack_stopped("frontier-mid-pass");
  change_work("run", [](std::string& work) {
    const std::size_t digit = work.find(R"("count":")", work.find(R"("pending")")) + 9;  // of the finished passes
    work.at(digit) = work.at(digit) == '1' ? '2' : '1';
  });
  EXPECT_NE(output("ktour resume run"), count);

  // A pass that began again would drop this sum.
  unpack_stopped("frontier-mid-pass");
  change_work("run", [](std::string& work) { work.at(work.find(R"("sum":"0")") + 7) = '1'; });
  EXPECT_NE(output("ktour resume run"), count);
}

// Its first slice stopped in a branch of the tree, and its second has not begun.
TEST_F(OldRuns, ATreeOfPassesIsFinishedFromItsBranch) {
  const std::string unpack = "zstd -dc '" KTOUR_SOURCE_DIR "/tests/data/stopped-tree.tar.zst' | tar x";
  const std::string count = "34524432316\n";  // OEIS A193054
  open_stopped(unpack);
  EXPECT_EQ(output("ktour resume run && ktour merge run"), count);

  // A pass that began again would drop this sum.
  open_stopped(unpack);
  change_work("run/slice-0001", [](std::string& work) { work.at(work.find(R"("sum":"0")") + 7) = '1'; });
  EXPECT_NE(output("ktour resume run && ktour merge run"), count);
}

TEST_F(OldRuns, NewSlicesFollowAnOldDeal) {
  unpack_stopped("deal");
  expect_failure("ktour merge run", 1, {"--array=1,3-4,6"});
  EXPECT_EQ(output("set -e; cp -r run old; ktour resume run; diff -r {old,run}/slice-0002; ktour merge run"),
            output("ktour count --board 6x8 --classes"));
}

// A deal of layout 2 in which subtrees stand for their images under a fold. Two of its twelve slices are done.
TEST_F(OldRuns, NewSlicesFollowAFoldedDeal) {
  open_stopped("mkdir run; zstd -dc '" KTOUR_SOURCE_DIR "/tests/data/stopped-folded-deal.tar.zst' | tar x -C run");
  EXPECT_EQ(output("ktour resume run && ktour merge run"), "22853860116\n");  // the king's closed tours of 6x6
}

// A new command may not ask for the classes of a graph.
TEST_F(OldRuns, ACountOfAGraphsClassesIsFinished) {
  unpack_stopped("graph-classes");
  EXPECT_EQ(output("ktour resume run && ktour merge run"), "1344\n");  // the 4-cube, OEIS A066037
}

// Under a small cap, release 1.1 sealed these with 0 tours and no pass.
TEST_F(OldRuns, ACountThatWasSkippedIsMadeAgain) {
  unpack_stopped("zero-slice");
  EXPECT_EQ(run("ktour verify run").status, 3);
  expect_failure("touch run/_SUCCESS; ktour merge run", 1, {"slice-0002", "left some of its work out", "--array=2\n"});
  EXPECT_EQ(output("test ! -e run/_SUCCESS && ktour resume run && ktour merge run"), "55488142\n");

  unpack_stopped("zero-slice");
  EXPECT_EQ(output("ktour count --board 6x8 --closed --slice 2/3 --out run && ktour merge run"), "55488142\n");

  unpack_stopped("zero-whole");
  expect_failure("ktour merge run", 1, {"left some of its work out"});
  EXPECT_EQ(output("ktour resume run && ktour merge run"), "1245\n1245\n");
}

}  // namespace
}  // namespace ktour
