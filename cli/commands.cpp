#include "cli/commands.hpp"

#include "board/problem_options.hpp"

namespace ktour::cli {
namespace {

constexpr Features kDrawable = abilities::kPuzzle.honoured | abilities::kConventions;

// clang-format off
constexpr Command kCommands[] = {
  {"enumerate", "", "list distinct tours: all of them, or --limit N",
   "ktour enumerate --limit 10000\n"
   "ktour enumerate --closed --limit 1e6 --format npy --out run/",
   run_enumerate},

  {"count", "", "count tours exactly, or estimate their number",
   "ktour count --board 6x6 --closed\n"
   "ktour count --board 10x10 --closed --estimate --time-limit 1s",
   run_count},

  {"solve", "", "find one tour, or the reason why there is none",
   "ktour solve --start 3,4\n"
   "ktour solve --board 100 --closed --format moves\n"
   "ktour solve --start 1,1 --move-order classic",
   run_solve, abilities::kSolve.honoured},

  {"sample", "", "draw --limit N tours, each exactly uniform",
   "ktour sample --board 6x6 --closed --limit 1000 --seed 7\n"
   "ktour sample --board 6x6 --limit 1e4 --format npy --out samples/",
   run_sample, abilities::kSample.honoured},

  {"resume", "DIR", "carry on the run in DIR, to a higher --limit if one is given",
   "ktour resume run/\n"
   "ktour resume run/ --limit 2e6",
   run_resume},

  {"status", "DIR", "show how far the run in DIR has come",
   "ktour status run/\n"
   "ktour status run/ --json",
   run_status},

  {"merge", "DIR", "prove that every slice in DIR is whole, and print the total",
   "ktour merge run/",
   run_merge},

  {"verify", "FILE...|DIR|-", "check that tours are legal, fit the problem and are distinct",
   "ktour solve | ktour verify -\n"
   "ktour verify run/",
   run_verify, abilities::kVerify.honoured},

  {"rank", "FILE...|DIR|-", "print each tour's number: its place in enumerate --method join",
   "ktour solve --board 6x6 --closed | ktour rank --closed -\n"
   "ktour enumerate --board 5x6 --method join --skip 9000 --limit 2 | ktour rank --board 5x6 -",
   run_rank, abilities::kJoin.honoured},

  {"puzzle", "", "set puzzles: maps whose clues leave exactly one tour",
   "ktour puzzle --board 6x6 --seed 3\n"
   "ktour puzzle --limit 4 --clues 24 | ktour draw --map - --style print > puzzles.svg",
   run_puzzle, abilities::kPuzzle.honoured},

  {"draw", "[FILE|-]", "draw tours, a census, or the puzzles of a --map, as SVG",
   "ktour solve --board 50 --closed | ktour draw - > tour.svg\n"
   "ktour enumerate --board 6x6 --limit 12 | ktour draw - > sheet.svg",
   run_draw, kDrawable},
};
// clang-format on

}  // namespace

bool Command::offers(const OptionRow& row) const {
  return row.is_for(name) && (row.problem == nullptr || !row.problem->feature || honoured.has(*row.problem->feature));
}

std::span<const Command> command_table() { return kCommands; }

}  // namespace ktour::cli
