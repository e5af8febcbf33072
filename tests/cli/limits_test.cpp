// The limits that a cluster sets on a process.
#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;

class Limits : public support::ShellTest {
 protected:
  // The most memory that the command had at once.
  double peak_megabytes(const std::string& command) const {
    return std::stod(
        output("$PYTHON -S -c 'import os, sys; _, status, use = os.wait4(os.posix_spawnp(sys.argv[1], "
               "sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]), 0); "
               "print(use.ru_maxrss / 1024); sys.exit(status != 0)' " +
               command));
  }
};

TEST_F(Limits, TheMemoryCapHoldsAtAnyThreads) {
  output("ktour enumerate -n 1e6 --shard-size 10k --format npy --out run");
  for (const auto& [command, megabytes] : {std::pair{"count --board 6x7 --closed --method search", 32},
                                           {"count --board 7x8 --closed", 32},
                                           {"count --board 8x8 --estimate --time-limit 0.3", 48},
                                           {"enumerate --closed -n 2e6 --zstd", 128},
                                           {"sample --board 6x7 -n 100k", 64},
                                           {"solve --board 1000 --closed", 64},
                                           {"verify run", 128}}) {
    EXPECT_LE(peak_megabytes("ktour " + std::string(command) + " -j 256 --memory " + std::to_string(megabytes) + "M"),
              megabytes)
        << command;
  }
}

TEST_F(Limits, ACapThatIsTooLowIsStatus3) {
  for (const std::string command :
       {"enumerate -n 1e6", "solve --board 5000", "count --board 7x8 --closed --method search"}) {
    expect_failure("ktour " + command + " --memory 2M", 3, {"--memory"});
  }
}

TEST_F(Limits, UnderAnyCapACountIsRightOrRefused) {
  for (const auto& [problem, count] : {std::pair{"--classes --cross-check", "1245\n"},
                                       {"--symmetry half-turn", "78\n"},
                                       {"--slice 1/1 --out run && ktour merge run", "9862\n"}}) {
    for (const char* const cap : {"1M", "6M", "12M", "16M", "20M", "64M"}) {
      const support::Outcome outcome =
          run(std::string("rm -rf run; ktour count --board 6 --closed --memory ") + cap + " " + problem);
      const bool is_refused =
          outcome.status == 3 && outcome.out.empty() && outcome.err.find("--memory") != std::string::npos;
      EXPECT_TRUE(is_refused || (outcome.status == 0 && outcome.out == count))
          << cap << problem << outcome.out << outcome.err;
    }
  }
}

TEST_F(Limits, TheDefaultsFitTheAddressSpace) {
  for (const std::string limit : {"ulimit -v 1000000; ", "ulimit -d 400000; "}) {
    EXPECT_EQ(output(limit + "ktour count --board 6 -j 64"), "6637920\n");
    EXPECT_EQ(output(limit + "ktour count --board 6 -j 64 --method search"), "6637920\n");
    EXPECT_EQ(output(limit + "ktour enumerate --closed -n 300k -j 64 | wc -l"), "300000\n");
  }
}

TEST_F(Limits, NoLimitOnDataMakesItAbort) {
  for (const char* const kilobytes : {"4000", "10000", "20000", "40000", "80000"}) {
    for (const char* const command : {"count --board 5x30", "enumerate -n 100k", "sample --board 6 -n 10k"}) {
      const support::Outcome outcome =
          run(std::string("ulimit -d ") + kilobytes + "; ktour " + command + " -j 64 >/dev/null");
      EXPECT_THAT(outcome.status, ::testing::AnyOf(0, 3)) << kilobytes << " " << command;
      EXPECT_TRUE(outcome.status == 0 || outcome.err.find("--memory") != std::string::npos ||
                  outcome.err.find("ulimit") != std::string::npos)
          << outcome.err;
    }
  }
}

TEST_F(Limits, SlurmsGrantIsTheDefaultCap) {
  for (const std::string grant : {"SLURM_MEM_PER_NODE=48", "SLURM_MEM_PER_CPU=16 SLURM_CPUS_ON_NODE=3"}) {
    const auto record = nlohmann::json::parse(output(grant + " ktour count --board 7x8 --closed --json"));
    EXPECT_EQ(record["count"], "34524432316");
    EXPECT_LE(record["peak_memory_bytes"], 36 << 20) << grant;
  }
}

// The limit does not bind root, so root runs a copy of the program as a user who has no other process.
TEST_F(Limits, ALimitOnProcessesMeansFewerThreads) {
  const std::string as_user = R"sh(chmod 755 .; cp "$(command -v ktour)" program
    limited() { if ((EUID == 0)); then setpriv --reuid 54321 prlimit --nproc="$1" "${@:2}"; else
      prlimit --nproc="$(($1 > 1 ? $1 + $(find /proc/[0-9]*/task/* -maxdepth 0 -uid $EUID 2>/dev/null | wc -l) : 1))" "${@:2}"; fi; }
    limited )sh";
  const auto record =
      nlohmann::json::parse(output(as_user + "40 ./program count --board 6 --method search -j 500 --json"));
  EXPECT_EQ(record["count"], "6637920");
  EXPECT_LT(record["threads"], 100);
  expect_failure(as_user + "1 ./program count --board 6", 3, {"ulimit -u"});
}

TEST_F(Limits, FewOpenFilesAreEnough) {
  const std::string command = "ktour enumerate -n 3000 --shard-size 10 -j 8 --out ";
  output(command + "calm");
  EXPECT_THAT(output("ulimit -n 16; " + command + "run && diff -r -x _run calm run && ktour verify run -j 32"),
              HasSubstr("3,000 valid"));
}

TEST_F(Limits, ClosedStreamsDoNotBecomeShards) {
  const std::string command = "ktour enumerate --verbose -n 3000 --shard-size 1000 --out ";
  output(command + "calm && " + command + "run <&- >&- 2>&- && diff -r -x checkpoint -x lock calm run");
  expect_failure("ktour count --board 5 >&-", 3, {"stdout"});
}

}  // namespace
}  // namespace ktour
