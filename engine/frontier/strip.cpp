#include "frontier/strip.hpp"

#include "base/headroom.hpp"
#include "board/problem_options.hpp"
#include "frontier/plan/cost_model.hpp"
#include "frontier/plan/local_search.hpp"
#include "frontier/plan/order.hpp"
#include "frontier/workspace.hpp"

namespace ktour::frontier {
namespace {

constexpr Abilities kStrip{
    "one sweep", Features{Feature::start, Feature::end, Feature::prefix, Feature::closed, Feature::require,
                          Feature::forbid, Feature::undirected, Feature::piece, Feature::wrap, Feature::uncoloured}};

// A far table has degree 0 in this slot. So it stands for each vertex that has no edge in the tail.
constexpr int kUnusedSlot = kMostSlots - 1;

// The last row that a pin or a condition names, or else 0.
int last_named_row(const Problem& problem) {
  Square last = 0;
  for (const auto& [step, square] : problem.pins) last = std::max(last, square);
  for (const auto* const moves : {&problem.required, &problem.forbidden}) {
    for (const Edge& move : *moves) last = std::max(last, move.second);
  }
  return problem.board.row(last);
}

Board transposed(const Board& board) {
  const Wrap wrap = board.wrap() == Wrap::cols ? Wrap::rows : board.wrap() == Wrap::rows ? Wrap::cols : board.wrap();
  return {board.cols(), board.rows(), {}, board.piece(), wrap};
}

Problem with_rows(const Problem& problem, int rows) {
  const Board& board = problem.board;
  Problem other = problem;
  other.board = Board(rows, board.cols(), {}, board.piece(), board.wrap());
  if (other.pins.erase(problem.length() - 1) > 0) other.pins[other.length() - 1] = *problem.end();
  return other;
}

// A route along a strip: the time at which it comes to each square of the first two rows. It comes to the square two
// rows further on kPeriod later, so that every other cut looks the same.
using StripRoute = std::vector<int>;
constexpr int kPeriod = 1000;

std::vector<Star> stars_by_time(const HubGraph& graph, const StripRoute& times, int rows) {
  const int period = static_cast<int>(times.size());
  VertexOrder route;
  for (Square square = 0; square < std::min(rows * graph.board().cols(), graph.hub()); ++square) {
    if (graph.has_vertex(square)) route.squares.push_back(square);
  }
  std::ranges::stable_sort(route.squares, {},
                           [&](Square square) { return square / period * kPeriod + times[square % period]; });
  return stars_along(graph, route, [](Edge) { return true; });
}

// The best route that a local search finds in a small share of the sweep's time. A route's price is the forecast for
// two rows at which the tables have reached their full size.
std::vector<Star> cheapest_stars(const HubGraph& graph) {
  constexpr int kRowsToPrice = 12;
  constexpr double kShareToSpend = 0.1, kRowsForALimb = 8, kMostRounds = 1000;
  const Board& board = graph.board();
  const int first_priced_row = std::clamp(board.rows() - 6, 0, kRowsToPrice - 4);
  const auto price_of = [&](const StripRoute& times, double /*most*/) -> double {
    const std::vector<Star> stars = stars_by_time(graph, times, kRowsToPrice);
    if (!fits_slots(graph, stars)) return INFINITY;
    const std::vector<LevelForecast> levels = levels_of(EdgeSchedule(graph, stars).steps);
    double seconds = 0;
    for (std::size_t i = 0; i < stars.size(); ++i) {
      const int row = board.row(stars[i].centre) - first_priced_row;
      if (row == 0 || row == 1) seconds += step_cost(levels[i], levels[i + 1]).seconds();
    }
    return seconds;
  };
  StripRoute best;  // at first row by row, from the sides inwards
  for (Square square = 0; square < 2 * board.cols(); ++square) {
    const int col = board.col(square);
    best.push_back((board.row(square) + 1) * kPeriod / 2 + std::min(col, board.cols() - 1 - col));
  }
  const double price = price_of(best, INFINITY);
  if (std::isinf(price)) throw_too_wide();
  const double seconds = price * board.rows() / 2 * (1 + board.rows() / kRowsForALimb / 2);
  const double rounds =
      std::min(kMostRounds, kShareToSpend * seconds / (kSecondsToPriceAVertex * kRowsToPrice * board.cols()));
  const auto change = [](StripRoute& times, Random& random) {
    int& time = times[random.below(times.size())];
    time = std::clamp(time + static_cast<int>(random.below(kPeriod)) - kPeriod / 2, 0, 2 * kPeriod);
  };
  return stars_by_time(graph, improved(best, rounds, change, price_of), board.rows());
}

// HubGraph::sign, also for the squares of a prefix, which are no vertices.
int sign_of(const HubGraph& graph, Square square) {
  return graph.has_colours() ? 1 - 2 * graph.board().colour(square) : 0;
}

// How many more squares of the first rows have one colour than the other.
int colour_excess(const HubGraph& graph, int rows) {
  int excess = 0;
  for (Square square = 0; square < rows * graph.board().cols(); ++square) excess += sign_of(graph, square);
  return excess;
}

// Whether each two rows are coloured like the model's first two, and have as many squares of each colour.
bool colours_repeat(const HubGraph& graph, const HubGraph& model) {
  const Board& board = graph.board();
  for (Square square = 0; square < board.cells(); ++square) {
    if (sign_of(graph, square) != sign_of(model, square % (2 * board.cols()))) return false;
  }
  return colour_excess(graph, 2) == 0;
}

}  // namespace

struct RangeSweep::StripTables {
  StripTables(double budget, double likely_bytes) : workspace(budget, likely_bytes, active_isa()) {}

  void advance(SharedTable& table, const StarStep& step, const Control& control) {
    if (!table) table = workspace.start_table();
    StageWork work;
    while (!workspace.advance({table.get()}, step, {}, work, pause_if_stopped(control))) control.throw_if_stopped();
    control.throw_if_stopped();
    table = work.next;
  }

  mpz_class meet(const Seam& seam, const StateTable& near, const StateTable& far, const Control& control) {
    StageWork work;
    while (!workspace.meet(seam, {&near}, {&far}, false, work, pause_if_stopped(control))) control.throw_if_stopped();
    return work.sum;
  }

  SweepWorkspace workspace;
  std::array<SharedTable, 2> of_sweeps, of_tails;
};

RangeSweep::RangeSweep(const Problem& longest, bool varies_rows) : varies_rows_(varies_rows) {
  if (!honours(kStrip, longest)) return;
  const Problem flipped =
      relabelled(longest, longest.board, [&](Square square) { return kTopBottom(longest.board, square); });
  is_flipped_ = last_named_row(flipped) < last_named_row(longest);
  longest_ = upright(longest);
  const Board& board = longest_.board;
  const int reach = std::ranges::max(board.piece().leaps(), {}, &Move::dcol).dcol;
  if (board.wraps_rows() || board.rows() <= last_named_row(longest_) + reach + 2) return;
  for (const int rows : {board.rows(), board.rows() - 1}) plan_tail(rows, reach);
}

Problem RangeSweep::upright(const Problem& problem) const {
  const Board& board = problem.board;
  return relabelled(problem, varies_rows_ ? board : transposed(board), [&](Square square) {
    if (!varies_rows_) return board.col(square) * board.rows() + board.row(square);
    return is_flipped_ ? kTopBottom(board, square) : square;
  });
}

void RangeSweep::plan_tail(int rows, int reach) {
  const HubGraph graph(with_rows(longest_, rows)), longer(with_rows(longest_, rows + 2 * reach + 2));
  if (graph.plain_count() || longer.plain_count() || !colours_repeat(graph, longer) || !colours_repeat(longer, longer))
    return;
  const Board& board = graph.board();
  // The colours of a tour's ends follow from those of the whole strip. So odd and even lengths share a sweep only if a
  // row has as many squares of each colour.
  if (sweeps_.empty() || colour_excess(graph, 1) != 0) {
    NearSweep& sweep = sweeps_.emplace_back(NearSweep{longer.hub(), cheapest_stars(longer)});
    sweep.steps = EdgeSchedule(longer, std::span(sweep.stars).first(sweep.cut_for(board.cells()))).steps;
  }
  const NearSweep& sweep = sweeps_.back();
  std::vector<Star> stars;
  Square least = board.cells();
  for (std::size_t i = sweep.stars.size(), cut = sweep.cut_for(board.cells()); i-- > cut;) {
    Star star{sweep.stars[i].centre};
    for (const Vertex tip : sweep.stars[i].tips) {
      if (tip == sweep.hub || tip < board.cells()) star.tips.push_back(tip == sweep.hub ? graph.hub() : tip);
    }
    if (star.centre >= board.cells() || star.tips.empty()) continue;
    least = std::min({least, star.centre, std::ranges::min(star.tips)});
    stars.push_back(std::move(star));
  }
  if (width_of(graph, stars) > kUnusedSlot) throw_too_wide();
  // A tail looks the same elsewhere only if it is over a move away from the top and from every square that is named,
  // and the sweep is done with those.
  const int plain_row = last_named_row(longest_) + reach + 1;
  int shortest = rows - board.row(least) + plain_row, rows_reached = 0;
  for (const Star& star : sweep.stars) {
    for (const Vertex tip : star.tips)
      rows_reached = std::max(rows_reached, 1 + board.row(std::max(star.centre, tip == sweep.hub ? 0 : tip)));
    if (board.row(star.centre) < plain_row) shortest = std::max(shortest, rows_reached + 1);
  }
  tails_[rows % 2] = {sweeps_.size() - 1, shortest, rows, graph.tours_per_cycle(), graph.hub(), {graph, stars}};
}

std::size_t RangeSweep::NearSweep::cut_for(int squares) const {
  const auto is_late = [&](Vertex vertex) { return vertex != hub && vertex >= squares - 1; };
  const auto has_late = [&](const Star& star) {
    return is_late(star.centre) || std::ranges::any_of(star.tips, is_late);
  };
  return std::find_if(stars.begin() + static_cast<std::ptrdiff_t>(done), stars.end(), has_late) - stars.begin();
}

bool RangeSweep::counts(int length) const {
  const std::optional<StripTail>& tail = tails_[length % 2];
  return tail && length >= tail->shortest && length <= tail->longest;
}

FrontierForecast RangeSweep::forecast() const {
  FrontierForecast total;
  for (const NearSweep& sweep : sweeps_) {
    const std::vector<LevelForecast> levels = levels_of(sweep.steps);
    SweepCost cost;
    for (std::size_t i = 1; i < levels.size(); ++i) cost.add(step_cost(levels[i - 1], levels[i]));
    total.seconds += cost.seconds();
    total.bytes += cost.bytes;
  }
  return total;
}

std::optional<mpz_class> RangeSweep::count(const Problem& problem, const Control& control) {
  const int rows = varies_rows_ ? problem.board.rows() : problem.board.cols();
  if (!counts(rows) || upright(problem) != with_rows(longest_, rows)) return std::nullopt;
  try {
    return sweep_to(rows, control);
  } catch (const std::bad_alloc&) {
    tails_ = {};
    tables_.reset();
    return std::nullopt;
  }
}

mpz_class RangeSweep::sweep_to(int rows, const Control& control) {
  if (!tables_) tables_ = std::make_shared<StripTables>(std::max(1.0, spare_bytes(control)), forecast().bytes);
  const StripTail& tail = tails_[rows % 2].value();
  SharedTable &near = tables_->of_sweeps[tail.sweep], &far = tables_->of_tails[rows % 2];
  if (!far) {
    for (const StarStep& step : tail.schedule.steps) tables_->advance(far, step, control);
  }
  NearSweep& sweep = sweeps_[tail.sweep];
  const int width = longest_.board.cols();
  for (const std::size_t cut = sweep.cut_for(rows * width); sweep.done < cut; ++sweep.done) {
    const Star& star = sweep.stars[sweep.done];
    const StarStep& step = sweep.steps.at(sweep.done);
    tables_->advance(near, step, control);
    for (std::size_t i = 0; i < step.limits.size(); ++i) {
      sweep.slots[i < star.tips.size() ? star.tips[i] : star.centre] = step.limits[i].slot;
    }
    std::erase_if(sweep.slots, [&](const auto& held) { return ((step.leaving >> held.second) & 1) != 0; });
  }
  std::map<Vertex, int> far_slots;
  for (const auto& [vertex, slot] : sweep.slots) {
    const auto found =
        tail.schedule.slot_of.find(vertex == sweep.hub ? tail.hub : vertex + (tail.longest - rows) * width);
    far_slots[vertex] = found != tail.schedule.slot_of.end() ? found->second : kUnusedSlot;
  }
  return tables_->meet({sweep.slots, far_slots}, *near, *far, control) * tail.tours_per_cycle;
}

}  // namespace ktour::frontier
