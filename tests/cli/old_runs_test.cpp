// Stopped runs that an earlier release wrote. They are never regenerated: every later release must finish them, and
// must build on their saved work. So each test takes some of that work away or marks it, and looks for the effect.
#include <nlohmann/json.hpp>

#include "cli/shell.hpp"
#include "run/run.hpp"

namespace ktour {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

class Format1 : public support::ShellTest {
 protected:
  void copy_stopped(const std::string& name) const {
    EXPECT_THAT(output("rm -rf run; cp -r '" KTOUR_SOURCE_DIR "/tests/data/format-1/" + name +
                       "' run && ktour status run --json"),
                HasSubstr(R"({"state":"stopped")"));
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

TEST_F(Format1, AListingEndsWithEachTourOnce) {
  copy_stopped("listing");
  resume_without_shards("run");
  EXPECT_EQ(output("zstd -dc run/tours-* >tours && wc -l <tours && sort -u tours | wc -l"), "37568\n37568\n");
  expect_valid("37568");
}

// Its checkpoint holds found tours that share their tails with their mirror images.
TEST_F(Format1, AListingWithImagesEndsWithEachTourOnce) {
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
TEST_F(Format1, ASlicedListingIsFinished) {
  copy_stopped("sliced");
  resume_without_shards("run/slice-0002");
  EXPECT_EQ(output("ktour merge run"), "1245736\n");
  expect_valid("1245736");
}

TEST_F(Format1, ACountIsFinishedAlongWithASliceThatHadNotBegun) {
  copy_stopped("count");
  add_to_saved_count("run/slice-0002", 10'000'000);
  EXPECT_EQ(output("ktour resume run && ktour merge run"), std::to_string(10'000'000 + 6637920) + "\n");
}

TEST_F(Format1, ACountByStartIsFinished) {
  copy_stopped("by-start");
  add_to_saved_count("run", 100'000);
  std::string grid = output("ktour count --board 6 --by-start --method frontier");
  ASSERT_THAT(grid, ::testing::StartsWith("524486"));
  grid[0] = '6';
  EXPECT_EQ(output("ktour resume run"), grid);
}

TEST_F(Format1, AFrontierCountIsFinishedFromItsTable) {
  const std::string count = "772473271844923268504474277422663237674924998\n";  // OEIS A175855
  copy_stopped("frontier");
  EXPECT_EQ(output("ktour resume run"), count);

  // The work ends with the table, whose last word is the count of a state.
  copy_stopped("frontier");
  change_work("run", [](std::string& work) { work[work.size() - 8] ^= 1; });
  EXPECT_NE(output("ktour resume run"), count);
}

TEST_F(Format1, ASampleIsFinished) {
  copy_stopped("sample");
  resume_without_shards("run");
  expect_valid("20000");
}

TEST_F(Format1, ADistinctSampleRemembersItsTours) {
  copy_stopped("distinct");
  resume_without_shards("run");
  expect_valid("37568");
}

}  // namespace
}  // namespace ktour
