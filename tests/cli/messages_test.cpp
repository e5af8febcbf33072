// Messages that once misled.
#include "cli/shell.hpp"

namespace ktour::support {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Messages : public ShellTest {};

TEST_F(Messages, AFileOfSeveralPuzzlesIsCalledThat) {
  output("ktour puzzle --board 5 --limit 3 --seed 1 > book");
  for (const std::string command : {"solve", "count"})
    expect_failure("ktour " + command + " --map book", 2, {"holds 3 puzzles", "ktour draw --map FILE --answers"});
  EXPECT_THAT(output("ktour draw --map book --answers"), HasSubstr("<svg"));
  folder.write("spaced", "1 . . .\n\n. . . .\n\n. 1 . .\n");
  expect_failure("ktour solve --map spaced", 2, {"the clue 1 is given twice"});
}

TEST_F(Messages, OnlyToursThatAreMadeHaveARate) {
  EXPECT_THAT(output("ktour count --board 6 --closed --out count && ktour status count"),
              AllOf(HasSubstr("9,862"), Not(HasSubstr("a second"))));
  EXPECT_THAT(output("ktour enumerate --board 6 --closed --out list && ktour status list"),
              HasSubstr("tours a second"));
}

TEST_F(Messages, QuietLeavesOutWhyThereIsNoTour) {
  for (const auto& [command, status] :
       {std::pair{"count", 0}, {"enumerate", 0}, {"solve", 1}, {"sample -n 1", 1}, {"puzzle", 1}}) {
    const std::string asked = std::string("ktour ") + command + " --board 7 --closed";
    EXPECT_THAT(run(asked).err, HasSubstr("25 and 24")) << command;
    const Outcome quiet = run(asked + " --quiet");
    EXPECT_EQ(std::pair(quiet.status, quiet.err), std::pair(status, std::string())) << command;
  }
}

TEST_F(Messages, AnOptionThatHasNoEffectIsNamed) {
  output("ktour count --board 5 --out run --slice 1/2; echo a1 > prefixes");
  EXPECT_THAT(run("ktour resume run --json").err, HasSubstr("--json has no effect"));
  EXPECT_THAT(run("ktour resume run --json --slice 1").err, Not(HasSubstr("no effect")));
  for (const std::string command : {"enumerate -n 1", "solve --prefixes prefixes"}) {
    EXPECT_THAT(run("ktour " + command + " --board 5 --move-order classic --seed 4").err,
                HasSubstr("--seed has no effect"));
  }
}

TEST_F(Messages, AForecastHasTwoDigits) {
  EXPECT_THAT(output("ktour enumerate --limit 1234567 --dry-run"), HasSubstr("tours:   about 1,200,000\n"));
  EXPECT_THAT(output("ktour enumerate --limit 1234567890123 --dry-run"), HasSubstr("tours:   about 1.2e+12\n"));
}

}  // namespace
}  // namespace ktour::support
