#include "jobs/prefixes.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "frontier/frontier.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

template <class Job>
std::optional<Job> with_prefix(Job job, const Tour& prefix) {
  try {
    job.problem.pin_prefix(prefix);
  } catch (const InputError&) {
    return std::nullopt;
  }
  return job;
}

// Calls work(i) in parallel, a batch at a time, and then finish(i, its result) in order.
template <class Work, class Finish>
void answer_in_order(std::size_t count, int squares, const Control& control, const Work& work, const Finish& finish) {
  constexpr std::size_t kMostForEachThread = 128, kSquaresForEachThread = 1 << 20;
  const std::size_t batch =
      pool_threads() * std::clamp<std::size_t>(kSquaresForEachThread / squares, 1, kMostForEachThread);
  const Stopwatch stopwatch;
  for (std::size_t first = 0; first < count; first += batch) {
    std::vector<decltype(work(0))> results(std::min(batch, count - first));
    tbb::parallel_for(
        std::size_t{0}, results.size(), [&](std::size_t i) { results[i] = work(first + i); },
        tbb::simple_partitioner());
    for (std::size_t i = 0; i < results.size(); ++i) {
      control.throw_if_stopped();
      finish(first + i, results[i]);
      control.report({.share = static_cast<double>(first + i + 1) / static_cast<double>(count)});
    }
  }
  control.say(Level::note, "{} in {}", counted(count, "answer"), in_time(stopwatch.seconds()));
}

// The limits for one prefix are small enough for a core's cache, and for many threads under a tight cap.
constexpr search::SubtreeLimits kLimitsForOne{.keeps_graph = false, .widest_level = 1 << 16};

// With no more squares left than this, the frontier method takes milliseconds and a few megabytes.
constexpr int kFewSquaresLeft = 48;
constexpr std::uint64_t kBytesForOne = 32 << 20;

// A search on this thread, without a plan or a queue. Nothing if it takes more than about so many nodes.
std::optional<mpz_class> search_briefly(const Problem& problem, std::uint64_t most_nodes,
                                        search::WorkspacePool& workspaces, const Control& control) {
  const search::SearchContext context(problem);
  search::Budget budget = budget_for(Purpose::count, 0, 0);
  budget.effort = std::min(budget.effort, most_nodes);
  budget.subtree_size = std::min(budget.subtree_size, most_nodes);
  search::Walk walk(context, std::max(1, static_cast<int>(context.prefix.size())));
  std::uint64_t tours = 0;
  for (std::uint64_t nodes = 0; walk.next(control);) {
    for (auto cursor = search::Cursor::at(walk.path(), context.every_move); !cursor.finished();) {
      control.throw_if_stopped();
      if (nodes >= most_nodes) return std::nullopt;
      const search::Yield yield = workspaces.lend([&](search::Arena arena) {
        return run_quantum(context, Purpose::count, budget, cursor, kLimitsForOne, arena);
      });
      tours += yield.tours;
      nodes += yield.nodes;
    }
  }
  return tours;
}

// A count that one thread does quickly. Nothing if it is worth a whole job on all of them.
std::optional<mpz_class> count_briefly(CountJob job, search::WorkspacePool& workspaces, const Control& control) {
  constexpr std::uint64_t kNodesLikeAFrontier = 1 << 14, kNodesLikeAJob = 1 << 22;
  const Problem& problem = job.problem;
  const bool has_small_frontier = job.method != Method::search && !job.depth &&
                                  honours(abilities::kFrontier, problem) &&
                                  problem.length() - std::ssize(problem.pins) <= kFewSquaresLeft;
  if (job.method == Method::automatic || job.method == Method::search) {
    auto tours =
        search_briefly(problem, has_small_frontier ? kNodesLikeAFrontier : kNodesLikeAJob, workspaces, control);
    if (tours) return tours;
  }
  if (!has_small_frontier || job.method == Method::join) return std::nullopt;
  job.method = Method::frontier;
  return tbb::task_arena(1).execute([&] { return run_job(job, control).tours; });
}

}  // namespace

void run_job(const SolvePrefixesJob& job, const Control& control) {
  require_honoured(abilities::kPrefixes, job.each.problem);
  const Control quiet = control.quiet();
  const auto solve_one = [&](std::size_t i) {
    const std::optional<SolveJob> one = with_prefix(job.each, job.prefixes[i]);
    return one ? run_job(*one, quiet).tour : Tour();
  };
  answer_in_order(job.prefixes.size(), job.each.problem.length(), control, solve_one,
                  [&](std::size_t /*i*/, const Tour& tour) { job.answer(tour); });
}

void run_job(const CountPrefixesJob& job, const Control& control) {
  const CountJob& each = job.each;
  require_method(each.method, {Method::search, Method::frontier}, "count");
  require_honoured(abilities::kPrefixes, each.problem);
  require_searchable(each.problem.board);
  const Storage& storage = each.storage;
  if (const char* const option = each.by_start                ? "by-start"
                                 : storage.folder             ? "out"
                                 : storage.slice              ? "slice"
                                 : storage.checkpoint_seconds ? "checkpoint-every"
                                                              : nullptr) {
    throw InputError(fmt::format("‹{}› cannot be used with ‹prefixes›; leave one out", option));
  }
  const Control quiet = control.quiet();
  search::WorkspacePool workspaces(kLimitsForOne.workspace_bytes());
  const bool has_room = pool_threads() * kBytesForOne <= room_under(control) / 2;
  const auto try_one = [&](std::size_t i) -> std::optional<mpz_class> {
    std::optional<CountJob> one = with_prefix(each, job.prefixes[i]);
    if (!one) return 0;
    return has_room && !each.cross_check ? count_briefly(std::move(*one), workspaces, quiet) : std::nullopt;
  };
  const auto finish = [&](std::size_t i, const std::optional<mpz_class>& tours) {
    job.answer(tours ? *tours : run_job(with_prefix(each, job.prefixes[i]).value(), quiet).tours);
  };
  answer_in_order(job.prefixes.size(), each.problem.length(), control, try_one, finish);
}

}  // namespace ktour
