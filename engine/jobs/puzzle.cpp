#include "jobs/puzzle.hpp"

#include <tbb/parallel_for.h>

#include <set>

#include "construct/setter.hpp"
#include "jobs/solve.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

void validate(const PuzzleJob& job) {
  const Problem& problem = job.problem;
  require_honoured(abilities::kPuzzle, problem);
  require_searchable(problem.board);
  const int ends = (problem.start() ? 0 : 1) + (problem.end() || problem.length() == 1 ? 0 : 1);
  const auto given = std::ssize(problem.pins) + (job.keep_ends ? ends : 0);
  if (job.clues && (*job.clues > problem.length() || *job.clues < given)) {
    throw InputError(fmt::format("‹clues {}›: give from {}, which are given already, to {}, which is every square",
                                 *job.clues, given, problem.length()));
  }
}

// Attempt number i depends on the seed and i alone, so neither the threads nor the limit change any puzzle.
std::vector<Problem> attempt_puzzles(const PuzzleJob& job, const Tour& any_tour, std::uint64_t first, std::size_t count,
                                     const Control& control) {
  std::vector<Problem> puzzles(count);
  tbb::parallel_for(
      std::size_t{0}, count,
      [&](std::size_t i) {
        Random random(job.seed, first + i);
        // The clues leave one tour even without `where`, which only picks the answer.
        Problem given = without_scores(job.problem);
        const Tour answer = job.problem.where.empty() ? varied_tour(given, any_tour, random, control)
                                                      : run_job(SolveJob{job.problem, random.next()}, control).tour;
        if (job.keep_ends) {
          given.pin_start(answer.front());
          given.pin_end(answer.back());
        }
        puzzles[i] = puzzle_for(given, answer, job.clues.value_or(0), random, control);
      },
      tbb::simple_partitioner());
  return puzzles;
}

}  // namespace

bool run_job(const PuzzleJob& job, const Control& control) {
  constexpr std::uint64_t kMostFailures = 200, kAttemptsEachThread = 16;
  validate(job);
  const Solution any = run_job(SolveJob{job.problem}, control.quiet());
  if (!any.found()) {
    control.say(Level::note, "there are no {}: {}", describe(job.problem), any.reason);
    return false;
  }
  control.say(Level::note, "setting {} among the {} ({})", counted(job.puzzles, "puzzle"), describe(job.problem),
              resource_words());
  std::set<std::map<int, Square>> given;
  std::size_t fewest_clues = SIZE_MAX;
  for (std::uint64_t attempts = 0, failures = 0; given.size() < job.puzzles;) {
    const std::size_t count = std::min(job.puzzles - given.size() + failures, kAttemptsEachThread * pool_threads());
    for (const Problem& puzzle : attempt_puzzles(job, any.tour, attempts, count, control.quiet())) {
      if (given.size() == job.puzzles) break;
      ++attempts;
      const bool has_too_many = job.clues && std::ssize(puzzle.pins) > *job.clues;
      if (has_too_many) fewest_clues = std::min(fewest_clues, puzzle.pins.size());
      if (!has_too_many && given.insert(puzzle.pins).second) {
        failures = 0;
        job.take(puzzle);
      } else if (++failures == kMostFailures) {
        throw ResourceError(fmt::format(
            "{} tries in a row gave no new puzzle, after {}; {}", kMostFailures, counted(given.size(), "puzzle"),
            has_too_many ? fmt::format("try ‹clues {}› or more", fewest_clues) : "give a lower ‹limit›"));
      }
    }
    control.report({static_cast<double>(given.size()) / static_cast<double>(job.puzzles)});
  }
  return true;
}

}  // namespace ktour
