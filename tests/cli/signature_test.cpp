// What some usual commands print. A refactoring keeps every byte. A change that means to alter the order of the search,
// such as a new pruning rule, replaces the rows that it alters. The join's rows never change: stored runs name a tour
// by its place in that order.
#include "cli/shell.hpp"

namespace ktour {
namespace {

struct Signature {
  const char* command;
  const char* cksum;  // of stdout
};

constexpr Signature kSignatures[] = {
    {"enumerate -n 300k", "3934005307 57600000"},
    {"enumerate --closed -n 300k --format csv --seed 3", "3048583121 54600000"},
    {"enumerate --start a1 --end b1 -n 50k --format jsonl", "3354436960 17350000"},
    {"enumerate --board 5x6 --undirected --format grid", "4139471807 1803263"},
    {"enumerate --board 6 --closed --classes", "3221171873 134460"},
    {"enumerate --board 6 --strict-warnsdorff", "4079211377 214272"},
    {"enumerate --board 10x9 --closed -n 20k", "1332527701 5580000"},
    {"enumerate --board 12 -n 2k", "2014093877 936000"},
    {"enumerate --board 4x7 --prefix 'a1 b3'", "3122342298 89040"},
    {"enumerate --board 6 --move-order classic -n 2k", "4162214348 216000"},
    {"enumerate --method join -n 200k", "2740465941 38400000"},
    {"enumerate --method join --closed -n 200k --seed 3 --format csv", "3055260570 36400000"},
    {"enumerate --method join --board 5x6 --undirected", "2350805134 1690560"},
    {"enumerate --method join --board 6 --closed", "1863850349 1065096"},
    {"enumerate --method join --board 7x9 --start a1 -n 50k", "1535733856 9450000"},
    {"enumerate --method join --board 10 --closed -n 50k", "876442412 15500000"},
    {"enumerate --method join --board 16 -n 5k --format raw", "1010785216 1280000"},
    {"enumerate --method join --board 6 --prefix 'a1 b3' --require c3-d5 --forbid e2-c1", "1322334668 455112"},
    {"enumerate --method join --board 6 --piece wazir", "1857978993 49539168"},
    {"enumerate --method join --board 4x6 --wrap cols -n 20k", "3058137887 1440000"},
    {"sample --board 6 -n 5k --seed 7", "1907355763 540000"},
    {"sample --closed -n 2k --any-start", "1136609019 384000"},
    {"sample --board 5x6 --distinct -n 3k --format csv", "2037217356 240000"},
    {"sample --board 3x30 --closed -n 500", "150868859 141000"},
    {"sample --board 6 --strict-warnsdorff -n 500", "1522553500 54000"},
    {"sample --board 6 --classes -n 500", "571216656 54000"},
    {"solve --start 3,4", "1301985771 200"},
    {"solve --board 3x1000", "1284831750 15003"},
    {"solve --board 4x301 --start 1,7", "1577004480 6024"},
    {"solve --board 150 --closed --seed 2", "3955618689 135150"},
    {"solve --board 31 --start 5,5 --end 20,12", "2843361693 3875"},
};

using Signatures = support::ShellTest;

TEST_F(Signatures, TheSameCommandsGiveTheSameBytes) {
  for (const auto& [command, cksum] : kSignatures) {
    EXPECT_EQ(output(std::string("ktour ") + command + " | cksum"), std::string(cksum) + "\n") << command;
  }
}

// The checkpoint is left out: it holds the time that the run took.
TEST_F(Signatures, TheSameCommandGivesTheSameFolder) {
  output("ktour enumerate --board 5x6 --shard-size 10k --format npy --slice 2/3 --out run");
  EXPECT_EQ(output("cd run; { grep -v 'written_by\\|checksum' _run/manifest.json; zstd -dc _run/plan-*; "
                   "cat slice-0002/{_run/journal,tours-*}; } | cksum"),
            "221308324 886906\n");
}

}  // namespace
}  // namespace ktour
