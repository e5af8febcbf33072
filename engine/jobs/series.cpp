#include "jobs/series.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <exception>
#include <utility>

#include "frontier/frontier.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

auto blaming_line(const ProblemSeries& series, const SeriesItem& item, const auto& action) {
  return prefixing_errors(fmt::format("‹{}›, line {}", series.option, item.line), action);
}

// `work` runs in parallel, a batch at a time. It returns what is left to do for its item, which is done in order.
void answer_in_order(const ProblemSeries& series, const Control& control,
                     const std::function<std::function<void()>(const SeriesItem&)>& work) {
  constexpr std::size_t kMostForEachThread = 128;
  const Stopwatch stopwatch;
  std::size_t done = 0;
  for (std::vector<SeriesItem> items; !(items = series.next(pool_threads() * kMostForEachThread)).empty();) {
    std::vector<std::function<void()>> endings(items.size());
    const auto begin = [&](std::size_t i) {
      try {
        control.throw_if_stopped();
        endings[i] = blaming_line(series, items[i], [&] { return work(items[i]); });
      } catch (...) {
        endings[i] = [error = std::current_exception()] { std::rethrow_exception(error); };
      }
    };
    tbb::parallel_for(std::size_t{0}, items.size(), begin, tbb::simple_partitioner());
    for (const std::function<void()>& ending : endings) {
      ending();
      ++done;
      if (series.size) control.report({.share = static_cast<double>(done) / static_cast<double>(*series.size)});
    }
  }
  control.say(Level::note, "{} in {}", counted(done, "answer"), in_time(stopwatch.seconds()));
}

template <class Job>
Job with_problem(Job job, const Problem& problem) {
  job.problem = problem;
  return job;
}

// The limits for one problem are small enough for a core's cache, and for many threads under a tight cap.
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
  if (job.scores_tours() || !is_searchable(problem.board) || !has_searchable_degree(problem.board)) return std::nullopt;
  const bool is_dense =
      problem.board.is_graph() && problem.board.edges().size() > 3 * problem.board.vertex_names().size();
  const bool has_small_frontier = job.method != Method::search && !job.depth && !is_dense &&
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

void run_job(const SolveSeriesJob& job, const Control& control) {
  require_method(job.each.method, {Method::backtrack, Method::warnsdorff}, "solve");
  const Control quiet = control.quiet();
  answer_in_order(job.series, control, [&](const SeriesItem& item) {
    const std::optional<Problem> problem = item.pose();
    Tour tour = problem ? run_job(with_problem(job.each, *problem), quiet).tour : Tour();
    return [&job, board = problem ? problem->board : Board(), tour = std::move(tour)] { job.answer(board, tour); };
  });
}

void require_fit_for_many(const CountJob& each, std::string_view many) {
  require_method(each.method, {Method::search, Method::frontier}, "count");
  const Storage& storage = each.storage;
  refuse_with(many, {{each.by_start, "by-start"},
                     {storage.folder.has_value(), "out"},
                     {storage.slice.has_value(), "slice"},
                     {storage.checkpoint_seconds.has_value(), "checkpoint-every"}});
}

void run_job(const CountSeriesJob& job, const Control& control) {
  const CountJob& each = job.each;
  require_fit_for_many(each, fmt::format("‹{}›", job.series.option));
  const Control quiet = control.quiet();
  search::WorkspacePool workspaces(kLimitsForOne.workspace_bytes());
  const bool has_room = pool_threads() * kBytesForOne <= room_under(control) / 2;
  answer_in_order(job.series, control, [&](const SeriesItem& item) -> std::function<void()> {
    std::optional<Problem> problem = item.pose();
    if (!problem) return [&job] { job.answer(0); };
    CountJob one = with_problem(each, *problem);
    if (const auto tours = has_room && !each.cross_check ? count_briefly(one, workspaces, quiet) : std::nullopt)
      return [&job, tours = *tours] { job.answer(tours); };
    return [&, one = std::move(one)] {
      job.answer(blaming_line(job.series, item, [&] { return run_job(one, quiet).tours; }));
    };
  });
}

}  // namespace ktour
