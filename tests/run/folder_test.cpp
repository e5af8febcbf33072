#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "jobs/listing.hpp"
#include "jobs/runs.hpp"
#include "run/rows_source.hpp"

namespace ktour {
namespace {

class Folder : public ::testing::Test {
 protected:
  void TearDown() override { set_file_hook({}); }

  void list_slice(int number) const {
    const Storage storage{run, SliceChoice{number, 2}, 500};
    run_job(EnumerateJob{.problem = {Board(5, 5)}, .output = {.storage = storage}, .depth = 2}, {});
  }

  support::Scratch scratch;
  const fs::path run = scratch.path() / "run";
};

TEST_F(Folder, AnErrorInReadingIsNeverTakenForDamage) {
  for (const int slice : {1, 2}) list_slice(slice);
  ASSERT_TRUE(run_job(MergeJob{run}, {}).whole());
  const support::Outputs before = outputs_in(scratch);
  const std::function<void()> jobs[] = {[&] { EXPECT_TRUE(run_job(MergeJob{run}, {}).whole()); },
                                        [&] { EXPECT_EQ(status_of(run).slices.back().state, "complete"); },
                                        [&] { list_slice(2); }};
  for (const auto& spec : jobs) {
    int calls = 1;
    for (int failing = 1; failing <= calls; ++failing) {
      calls = 0;
      set_file_hook([&](FileCall call, const fs::path& /*path*/) {
        if (call == FileCall::sync) return EINVAL;
        return call <= FileCall::read && ++calls == failing ? (failing % 2 == 0 ? EIO : ESTALE) : 0;
      });
      try {
        spec();
      } catch (const ResourceError& error) {
        EXPECT_THAT(error.what(), ::testing::EndsWith("no proof of damage, so try again"));
        calls = failing + 1;
      }
      ASSERT_TRUE(outputs_in(scratch) == before) << failing;
    }
    EXPECT_GT(calls, 20);
  }
}

// A second process publishes its own text at each point of the first one's work.
TEST_F(Folder, TheFirstManifestStaysOnAFileSystemWithoutLinks) {
  for (int pause = 1, calls = 1; pause <= calls; ++pause) {
    const fs::path file = scratch.path() / std::to_string(pause);
    std::string seen_by_second;
    calls = 0;
    set_file_hook([&](FileCall call, const fs::path& /*path*/) {
      if (seen_by_second != "busy" && ++calls == pause) {
        seen_by_second = "busy";
        publish_file(file, "second");
        seen_by_second = scratch.read(file.filename());
      }
      return call == FileCall::link ? EPERM : 0;
    });
    publish_file(file, "first");
    EXPECT_EQ(scratch.read(file.filename()), pause <= calls ? seen_by_second : "first") << pause;
  }
  set_file_hook([](FileCall call, const fs::path& /*path*/) { return call == FileCall::link ? EPERM : 0; });
  list_slice(1);
  list_slice(2);
  EXPECT_EQ(run_job(MergeJob{run}, {}).tours, 1728);
}

// As if a release with other fields had begun the run.
TEST_F(Folder, ARunKeepsTheFingerprintThatItWasGiven) {
  list_slice(1);
  fs::remove_all(run / "slice-0001");
  nlohmann::json manifest = nlohmann::json::parse(scratch.read("run/_run/manifest.json"));
  manifest["fingerprint"] = "0123456789abcdef";
  manifest.erase("checksum");
  const std::string checksum = in_hex(hash_bytes(manifest.dump()));
  manifest["checksum"] = checksum;
  scratch.write("run/_run/manifest.json", manifest.dump());
  for (const int slice : {1, 2}) list_slice(slice);
  EXPECT_EQ(read_checkpoint(run / "slice-0001/_run/checkpoint").fingerprint, "0123456789abcdef");
  EXPECT_EQ(run_job(MergeJob{run}, {}).tours, 1728);
}

}  // namespace
}  // namespace ktour
