// The checks of a count. First comes a second count that shares as little as it can with the first. But it shares some
// rules, so a recount by other code follows, and what symmetry and an estimate can tell.
#include "base/headroom.hpp"
#include "board/problem_options.hpp"
#include "board/symmetric_tours.hpp"
#include "construct/construct.hpp"
#include "estimate/estimate.hpp"
#include "jobs/count_methods.hpp"
#include "recount/recount.hpp"

namespace ktour {
namespace {

Square quarter_turn(const Board& board, Square cell) {
  return (board.cols() - 1 - board.col(cell)) * board.rows() + board.row(cell);
}

// A graph is one row, so its vertices come in the opposite order.
Board quarter_turn(const Board& board) {
  if (board.is_graph()) {
    std::vector<Edge> edges;
    for (const auto& [a, b] : board.edges()) edges.emplace_back(quarter_turn(board, a), quarter_turn(board, b));
    return Board::of_graph({board.vertex_names().rbegin(), board.vertex_names().rend()}, edges);
  }
  std::vector<Square> holes;
  for (const Square hole : board.holes()) holes.push_back(quarter_turn(board, hole));
  const Wrap wrap = board.wrap() == Wrap::cols ? Wrap::rows : board.wrap() == Wrap::rows ? Wrap::cols : board.wrap();
  return {board.cols(), board.rows(), holes, board.piece(), wrap};
}

// The same tours on the board turned a quarter, and walked backwards where that is allowed: another search tree.
CountJob quarter_turn(CountJob job) {
  const Problem before = job.problem;
  const Board& board = before.board;
  job.problem = relabelled(before, quarter_turn(board), [&](Square square) { return quarter_turn(board, square); });
  // Backwards, a prefix would come last and prune nothing.
  const bool backwards = before.has_inner_clues() && before.end() && !before.strict_warnsdorff && !job.by_start;
  if (backwards) {
    for (const auto& [step, square] : std::exchange(job.problem.pins, {}))
      job.problem.pin(before.length() - 1 - step, square);
  }
  // The turn swaps the two axes, and the two diagonals.
  for (const auto& [one, other] : {std::pair(kLeftRight, kTopBottom), std::pair(kDiagonal, kAntidiagonal)}) {
    if (before.symmetry == one || before.symmetry == other) job.problem.symmetry = before.symmetry == one ? other : one;
  }
  job.depth.reset();
  ++job.seed;
  return job;
}

std::optional<FrontierCount> frontier_if_it_fits(const CountJob& job, const Control& control) {
  if (!honours(abilities::kFrontier, job.problem)) return std::nullopt;
  try {
    FrontierCount count = plan_frontier(job, control);
    constexpr double kMostSeconds = 60;
    const FrontierForecast forecast = count.forecast(control.memory);
    if (forecast.fits && forecast.seconds <= kMostSeconds) return count;
  } catch (const ResourceError& error) {
    control.say(Level::detail, "{}", marked_text(error));
  }
  return std::nullopt;
}

[[noreturn]] void fail_check(const std::string& finding) {
  throw ResourceError(
      fmt::format("CROSS-CHECK FAILED: {}. Trust no count of it: this is a fault in ktour or in the machine", finding));
}

void require_equal(const std::string& what, const mpz_class& one, std::string_view way, const mpz_class& other,
                   std::string_view other_way) {
  if (one != other)
    fail_check(fmt::format("{} are {} by {}, but {} by {}", what, one.get_str(), way, other.get_str(), other_way));
}

// Empty if the solver finds none in about a second.
Tour some_tour(const CountJob& job, const Control& control) {
  constexpr search::Effort kAboutASecond = 100'000'000;
  if (!honours(abilities::kSolve, job.problem) || find_obstacle(job.problem)) return {};
  return try_to_solve(search::subproblem(job.problem, {}), job.seed, kAboutASecond, room_under(control) / 2, control)
      .tour;
}

// The tours that share all but a few random moves with the given one, and their number by a recount. As many moves are
// left free as the limits allow.
std::optional<std::pair<Problem, mpz_class>> recount_part(const CountJob& job, const Tour& tour, RecountLimits limits,
                                                          const Control& control) {
  std::vector<Edge> moves;
  for (std::size_t step = 1; step < tour.size(); ++step) moves.push_back(edge_between(tour[step - 1], tour[step]));
  Random(job.seed).shuffle(moves);
  std::optional<std::pair<Problem, mpz_class>> largest;
  for (std::size_t free = 8; free < moves.size(); free += free / 4) {
    Problem part = job.problem;
    part.required.insert(moves.begin() + static_cast<std::ptrdiff_t>(free), moves.end());
    const std::optional<mpz_class> tours = recount(part, limits, control);
    if (!tours) break;
    largest = {std::move(part), *tours};
  }
  return largest;
}

// An estimate that rests on too little is passed over. One that is far off is made again, at length, before it counts.
std::optional<std::string> check_estimate(const mpz_class& tours, const CountJob& job, const Control& control) {
  constexpr long double kMostError = 0.04L,
                        kMostRatio = 1.5L;  // so a false alarm takes over eight standard errors, twice
  constexpr std::uint64_t kRoomToEstimate = 32 << 20;
  const Board& board = job.problem.board;
  if (!honours(abilities::kEstimate, job.problem) || job.problem.has_inner_clues() || !is_searchable(board) ||
      !has_searchable_degree(board) || room_under(control) < kRoomToEstimate) {
    return std::nullopt;
  }
  const long double count = std::strtold(tours.get_str().c_str(), nullptr);
  std::string words;
  for (const auto& [seed, seconds] : {std::pair{job.seed, 0.2}, {job.seed + 1, 2.0}}) {
    const Estimate estimate = estimate_tours(job.problem, seed, seconds, control);
    if (!estimate.reliable() || estimate.std_error > kMostError * estimate.tours) return std::nullopt;
    words = fmt::format("an unbiased estimate is {:.4Lg}, with a standard error of {:.2Lg}", estimate.tours,
                        estimate.std_error);
    if (count <= kMostRatio * estimate.tours && estimate.tours <= kMostRatio * count) return words;
  }
  fail_check(fmt::format("the count is {}, but {}", tours.get_str(), words));
}

}  // namespace

JobForecast forecast_again(CountJob job, const Control& control) {
  job.storage = {};
  const auto count = frontier_if_it_fits(job, control);
  return count ? forecast_frontier(*count, job, control) : forecast_search(quarter_turn(job), control);
}

CountResult count_again(CountJob job, const Control& control) {
  job.storage = {};
  job.cross_check = false;
  if (auto count = frontier_if_it_fits(job, control)) return count_by_frontier(std::move(count), job, control);
  CountResult result = count_by_search(quarter_turn(job), control);
  result.way = "search on the turned board";
  const std::vector<mpz_class> turned = result.by_start;
  for (Square cell = 0; cell < std::ssize(turned); ++cell)
    result.by_start[cell] = turned[quarter_turn(job.problem.board, cell)];
  return result;
}

void require_agreement(CountResult& first, const CountResult& second, const Board& board) {
  require_equal("the tours", first.tours, first.way, second.tours, second.way);
  for (Square cell = 0; cell < std::ssize(first.by_start); ++cell) {
    if (board.is_hole(cell)) continue;
    require_equal("the tours from " + shown_name(board, cell), first.by_start[cell], first.way,
                  second.by_start.at(cell), second.way);
  }
  first.checked_by = second.way;
}

// The symmetries that keep the pins and conditions form a group, of order 1, 2, 4 or 8, which permutes the tours. Each
// orbit has that order, divided by the number of symmetries that keep one of its tours.
// - Only the identity keeps a sequence, since any other moves some square. So the order divides their number.
// - The symmetries that keep a path or cycle are a subgroup, so they number a power of 2. SymmetricKinds rules some
//   out. Besides the identity, at most one keeps a path, since it must reverse it.
// - If both directions of a path or cycle count, they pair the tours off.
int divisor_by_symmetry(const Problem& problem) {
  constexpr Abilities kOrbits{"the rule of orbits", abilities::kBasics | abilities::kAnyMoves | abilities::kByStep |
                                                        Features{Feature::undirected}};
  if (!honours(kOrbits, problem) || problem.length() < 3) return 1;
  const std::vector<Symmetry> group = symmetries_of(problem);
  const auto may_keep_a_tour = [&](Symmetry symmetry) {
    return symmetry == Symmetry{} || SymmetricKinds(problem.board, problem.closed, symmetry).any();
  };
  const int order = static_cast<int>(group.size());
  if (!problem.ignores_direction()) {
    const bool has_both_directions = !problem.strict_warnsdorff && problem.pins.size() == (problem.closed ? 1 : 0);
    return std::max(order, has_both_directions ? 2 : 1);
  }
  const auto keeping = static_cast<int>(std::bit_floor<std::size_t>(std::ranges::count_if(group, may_keep_a_tour)));
  return order / (problem.closed ? keeping : std::min(keeping, 2));
}

void check_by_other_code(CountResult& result, const CountJob& job, std::uint64_t more_steps, const Control& control) {
  constexpr std::uint64_t kLeastSteps = 1'000'000, kMostSteps = 50'000'000, kBytesEachState = 512;
  constexpr std::uint64_t kTriesForAPart = 4;  // the whole is tried once, and so gets as many steps as they all do
  constexpr std::string_view kPlainWay = "a plain recount";
  const Control quiet = control.quiet();
  const auto note = [&](const char* check, const std::string& finding) {
    result.checks.emplace_back(check, finding);
    control.say(Level::note, "cross-check passed: {}", finding);
  };
  if (!result.checked_by.empty()) note("second_count", fmt::format("{} agrees with {}", result.way, result.checked_by));
  if (const int divisor = divisor_by_symmetry(job.problem); divisor > 1) {
    if (result.tours % divisor != 0)
      fail_check(
          fmt::format("by symmetry the count is a multiple of {}, but it is {}", divisor, result.tours.get_str()));
    note("remainder", fmt::format("the count is a multiple of {}, as symmetry dictates", divisor));
  }

  const RecountLimits limits{std::min(kMostSteps, kLeastSteps + more_steps), room_under(control) / kBytesEachState};
  if (const std::optional<mpz_class> tours =
          recount(job.problem, {kTriesForAPart * limits.steps, limits.states}, quiet)) {
    require_equal("the tours", result.tours, result.way, *tours, kPlainWay);
    return note("recount", fmt::format("{} of all the tours, by other code, agrees", kPlainWay));
  }
  const Tour tour = some_tour(job, quiet);
  if (!tour.empty() && result.tours == 0) fail_check("the count is 0, but the solver finds a tour");
  if (const auto part = recount_part(job, tour, limits, quiet)) {
    const CountResult first = run_job(CountJob{.problem = part->first, .method = result.method}, quiet);
    const std::string what =
        fmt::format("tours with {}", counted(part->first.required.size() - job.problem.required.size(), "random move"));
    require_equal("the " + what, first.tours, first.way, part->second, kPlainWay);
    note("partial_recount",
         fmt::format("{} of the {} {}, by other code, agrees", kPlainWay, with_commas(first.tours.get_str()), what));
  } else {
    control.say(Level::note, "{} cannot take this problem, or any part of it", kPlainWay);
  }
  if (const auto finding = check_estimate(result.tours, job, quiet)) note("estimate", *finding);
}

}  // namespace ktour
