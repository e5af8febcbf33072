#include <gmock/gmock.h>
#include <tbb/parallel_for.h>

#include <map>

#include "check/check.hpp"
#include "check/repeats.hpp"
#include "construct/construct.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

AuditCounts audit_of(const Problem& problem, const std::vector<Tour>& tours, RepeatCheck repeats) {
  Audit audit(problem, repeats, UINT64_MAX);
  ReadTour read;
  const auto add_all = [&] {
    for (std::size_t i = 0; i < tours.size(); ++i) {
      read.restart(i + 1);
      read.squares = tours[i];
      audit.accumulator().add(read, i + 1);
    }
  };
  do add_all();
  while (audit.needs_another_pass({}));
  return audit.finish({});
}

TEST(Audit, OfAllSequencesAsManyAreDistinctAsBruteForceCounts) {
  Random random(1);
  std::uint64_t repeats = 0;
  std::vector<Problem> problems{{.board = Board(5, 5, {0}), .closed = true},
                                {.board = Board(4, 4, {0, 3, 12, 15}), .closed = true, .classes = true},
                                {.board = Board(5, 5), .classes = true},
                                {.board = Board(3, 3, {4}), .closed = true, .classes = true}};
  while (problems.size() < 230) {
    const bool has_conditions = problems.size() >= 150;
    const Problem problem = support::random_problem(
        random, {.move_conditions = has_conditions, .symmetry = has_conditions && problems.size() % 2 == 0});
    if (problem.length() <= 20) problems.push_back(problem);
  }
  while (problems.size() < 350) {
    const std::size_t kind = problems.size() % 4;
    const Problem problem = support::random_problem(
        random, {.move_conditions = kind == 1, .symmetry = kind == 2, .pieces = true, .graphs = true});
    if (problem.length() <= 20) problems.push_back(problem);
  }
  // A transposition keeps this rectangle, but not its wrap.
  problems.push_back({.board = Board(3, 3, {}, parse_piece("wazir"), Wrap::cols), .classes = true});
  for (const Problem& problem : problems) {
    const std::vector<Tour> sequences = support::brute_force({problem.board});
    const std::size_t distinct = support::brute_force(problem).size();
    for (const RepeatCheck check : {RepeatCheck::at_end, RepeatCheck::screened, RepeatCheck::at_once}) {
      const AuditCounts counts = audit_of(problem, sequences, check);
      ASSERT_EQ(counts.tours, sequences.size());
      ASSERT_EQ(counts.valid(), distinct) << describe(problem) << ", " << convention_name(problem);
      repeats += counts.repeats;
    }
  }
  EXPECT_GT(repeats, 1000);
}

TEST(TourKey, ToursThatDifferAnywhereHaveDifferentKeys) {
  for (const Board& board :
       {Board(11, 3), Board(8, 8), Board(5, 13), Board(6, 11), Board(13, 10),
        Board(8, 8, {}, parse_piece("king"), Wrap::none), Board(5, 13, {}, parse_piece("knight"), Wrap::both)}) {
    // Turning an end round changes one move's kind and the order of the rest, so these differ in a few moves or in
    // many.
    const Problem problem{board};
    Random random(3);
    Tour tour = solve(problem).tour;
    TourKey key(problem);
    std::map<std::vector<std::uint64_t>, Tour> tours;
    for (int turn = 0; turn < 5000; ++turn) {
      const Neighbours near = board.neighbours(tour.back());
      std::reverse(std::ranges::find(tour, near[static_cast<int>(random.below(near.size()))]) + 1, tour.end());
      if (turn % 7 == 0) std::ranges::reverse(tour);
      const KeyWords words = key.of(tour);
      ASSERT_EQ(tours.try_emplace({words.begin(), words.end()}, tour).first->second, tour);
    }
    EXPECT_GT(tours.size(), 100);
    std::vector<Tour> twice;
    twice.reserve(tours.size() + 1);
    for (const auto& entry : tours) twice.push_back(entry.second);
    twice.push_back(twice[7]);
    EXPECT_EQ(audit_of(problem, twice, RepeatCheck::screened).repeats, 1);
  }
}

TEST(Audit, FaultsAndRepeatsAreListedInOrder) {
  const Problem problem{Board(3, 4)};
  std::vector<Tour> tours = support::brute_force(problem);
  tours[2].pop_back();
  tours[4] = tours[1];
  tours[9].clear();
  const AuditCounts counts = audit_of(problem, tours, RepeatCheck::at_end);
  ASSERT_EQ(counts.findings.size(), 3);
  EXPECT_EQ(counts.findings[0].place.number, 3);
  EXPECT_EQ(counts.findings[1].original, (TourPlace{2, 2}));
  EXPECT_EQ(counts.findings[2].place.number, 10);
  EXPECT_EQ(audit_of(problem, tours, RepeatCheck::none).valid(), tours.size() - 2);
}

TEST(Audit, DistinctToursNeedNoSecondPass) {
  const Problem problem{Board(5, 5)};
  Audit audit(problem, RepeatCheck::screened, UINT64_MAX);
  ReadTour read;
  for (std::uint64_t number = 0; const Tour& tour : support::brute_force(problem)) {
    read.restart(++number);
    read.squares = tour;
    audit.accumulator().add(read, number);
  }
  EXPECT_FALSE(audit.needs_another_pass({}));
  EXPECT_EQ(audit.finish({}).valid(), 1728);
}

TEST(RepeatFinder, IsExactInAnyMemoryAndOnAnyThreads) {
  constexpr std::size_t kKeys = 30'000, kListed = 5, kThreads = 4;
  Random random(2);
  std::vector<std::array<std::uint64_t, 2>> keys(kKeys);
  std::map<std::array<std::uint64_t, 2>, std::uint64_t> first_seen;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> wanted;
  for (std::size_t i = 0; i < kKeys; ++i) {
    // One key floods its part.
    if (i < 2000 || i % 4 != 0) keys[i] = {random.below(300), random.below(300)};
    const auto [first, is_new] = first_seen.emplace(keys[i], i);
    if (!is_new) wanted.emplace_back(i, first->second);
  }
  for (const std::uint64_t memory : {std::uint64_t{1} << 15, std::uint64_t{1} << 20, UINT64_MAX}) {
    RepeatFinder finder(2, memory);
    tbb::parallel_for(std::size_t{0}, kThreads, [&](std::size_t share) {
      RepeatFinder::KeyBuffers buffers;
      for (std::size_t i = share; i < kKeys; i += kThreads) finder.add(buffers, keys[i], {i, 0});
      finder.flush(buffers);
    });
    const Repeats found = finder.find(kListed, {});
    EXPECT_EQ(found.count, wanted.size()) << memory;
    ASSERT_EQ(found.first.size(), kListed);
    for (std::size_t i = 0; i < kListed; ++i) {
      EXPECT_EQ(std::pair(found.first[i].place.number, found.first[i].original.number), wanted[i]) << memory;
    }
  }
}

TEST(HashScreen, SuspectsEveryRepeatAndLittleElseInAnyMemoryAndOnAnyDisk) {
  constexpr std::size_t kHashes = 50'000, kRepeated = 100, kThreads = 4;
  Random random(4);
  std::vector<std::uint64_t> hashes(kHashes);
  for (std::uint64_t& hash : hashes) hash = random.next() | 1;
  // The first hashes come again, and the very first floods its part.
  for (std::size_t i = 0; i < 5000; ++i) hashes.push_back(hashes[i < kRepeated ? i : 0]);
  for (const auto& [memory, disk, wanted_rounds] :
       {std::tuple<std::uint64_t, std::uint64_t, std::size_t>{1 << 16, UINT64_MAX, 1},
        {1 << 16, 1 << 16, 5},
        {1 << 13, 0, 64},
        {UINT64_MAX, 0, 1}}) {
    HashScreen screen(memory);
    const std::size_t rounds = screen.fit(hashes.size(), disk);
    EXPECT_EQ(rounds, wanted_rounds);
    for (std::size_t round = 0; round < rounds; ++round) {
      ASSERT_FALSE(screen.is_done());
      tbb::parallel_for(std::size_t{0}, kThreads, [&](std::size_t share) {
        HashScreen::HashBuffers buffers;
        for (std::size_t i = share; i < hashes.size(); i += kThreads) screen.add(buffers, hashes[i]);
        screen.flush(buffers);
      });
      screen.end_round({});
    }
    EXPECT_TRUE(screen.is_done());
    const auto is_suspect = [&](std::uint64_t hash) { return screen.suspects(hash); };
    EXPECT_TRUE(std::all_of(hashes.begin(), hashes.begin() + kRepeated, is_suspect)) << memory;
    EXPECT_LT(std::count_if(hashes.begin() + kRepeated, hashes.begin() + kHashes, is_suspect), 10) << memory;
  }
}

TEST(KeySet, KeysWithOneHashStayApart) {
  KeySet set;
  for (std::uint64_t key = 0; key < 100; ++key) EXPECT_EQ(set.insert({&key, 1}, 7, {}), key);
  for (std::uint64_t key = 0; key < 100; ++key) EXPECT_EQ(set.insert({&key, 1}, 7, {}), key);
}

}  // namespace
}  // namespace ktour
