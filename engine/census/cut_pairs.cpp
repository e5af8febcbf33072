#include "census/cut_pairs.hpp"

#include <numeric>
#include <string_view>

#include "census/tally.hpp"

namespace ktour::census {
namespace {

// In nodes of a half's search, which take about as long.
constexpr std::uint64_t kEffortOfMeeting = 16;

std::vector<std::uint32_t> all_of(const ScoredSide& side) {
  std::vector<std::uint32_t> numbers(side.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

// A stable counting sort, for keys under kKeys.
template <std::size_t kKeys, class KeyOf>
void sort_by(std::span<std::uint32_t> numbers, const KeyOf& key_of) {
  std::array<std::uint32_t, kKeys + 1> starts{};
  std::vector<std::pair<std::uint32_t, std::uint32_t>> keyed;
  keyed.reserve(numbers.size());
  for (const std::uint32_t number : numbers) ++starts[keyed.emplace_back(key_of(number), number).first + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const auto& [key, number] : keyed) numbers[starts[key]++] = number;
}

// For each move of the other half, the least and the most that it scores with one of these solutions.
std::vector<ScoreRange> scores_across(std::span<const HalfMoves> solutions, const Partners& partners, Isa isa) {
  std::vector<ScoreRange> ranges(partners.size(), {kBeyondScores, 0});
  PlaneAdder adder(kMostMoves);
  MovePlanes moves;
  LaneNumbers count;
  run_with_isa(isa, [&](auto tag) KTOUR_INLINE_LAMBDA {
    constexpr Isa kIsa = decltype(tag)::value;
    for (std::size_t first = 0; first < solutions.size(); first += kLanes) {
      const int lanes = static_cast<int>(std::min<std::size_t>(kLanes, solutions.size() - first));
      moves.fill<kIsa>(lanes, [&](unsigned lane) KTOUR_INLINE_LAMBDA { return solutions[first + lane].moves; });
      const Plane all = Plane::of_first(lanes);
      for (std::size_t move = 0; move < partners.size(); ++move) {
        adder.count<kIsa>(moves.data(), partners[move], count);
        ranges[move] = {std::min(ranges[move].least, count.extreme<kIsa>(all, false)),
                        std::max(ranges[move].most, count.extreme<kIsa>(all, true))};
      }
    }
  });
  return ranges;
}

}  // namespace

ScoredSide ScoredSide::selection(std::span<const std::uint32_t> chosen) const {
  const auto select = [&]<class Item>(const std::vector<Item>& items) {
    std::vector<Item> selected(items.empty() ? 0 : chosen.size());
    for (std::size_t i = 0; i < selected.size(); ++i) selected[i] = items[chosen[i]];
    return selected;
  };
  ScoredSide side{select(solutions)};
  for (const auto& of_statistic : scores) side.scores.push_back(select(of_statistic));
  for (const auto& of_statistic : reach) side.reach.push_back(select(of_statistic));
  return side;
}

struct CutPairs::RowScratch {
  PlaneAdder adder{kMostMoves};
  LaneNumbers sum;  // of the first statistic
};

CutPairs::CutPairs(const ScoredHalves& halves, const join::JoinCut& cut, std::span<const ScoreRange> ranges,
                   HalfDiagram& scratch, Isa isa, std::uint64_t& effort)
    : halves_(halves), cut_(cut), ranges_(ranges.begin(), ranges.end()), isa_(isa) {
  auto solutions = halves.solve(cut, scratch, isa, effort);
  for (const int side : {0, 1}) sides_[side].solutions = std::move(solutions[side]);
  for (std::size_t statistic = 0; statistic < ranges.size() && !is_empty(); ++statistic) {
    PairCounter counter(kMostMoves, isa);
    for (const int side : {0, 1}) {
      sides_[side].scores.push_back(halves.own_scores(cut, side, statistic, sides_[side].solutions, counter, isa));
      sides_[side].reach.emplace_back();
    }
    if (ranges[statistic] != ScoreRange()) drop_hopeless(statistic);
  }
}

void CutPairs::drop_hopeless(std::size_t statistic) {
  for (const int side : {0, 1}) {
    ScoredSide& own = sides_[side];
    const ScoredSide& other = sides_[1 - side];
    if (is_empty()) return;
    const auto across = scores_across(other.solutions, halves_.statistics()[statistic].across[side], isa_);
    const auto [others_least, others_most] = std::ranges::minmax(other.scores[statistic]);
    MoveMask scoring;
    for (int move = 0; move < std::ssize(across); ++move) {
      if (across[move].most > 0) scoring.add(move);
    }
    std::vector<std::uint32_t> hopeful;
    own.reach[statistic].reserve(own.size());
    for (std::uint32_t i = 0; i < own.size(); ++i) {
      ScoreRange reach{own.scores[statistic][i], own.scores[statistic][i]};
      own.solutions[i].moves.for_each_of(scoring, [&](int move) {
        reach = {reach.least + across[move].least, reach.most + across[move].most};
      });
      own.reach[statistic].push_back(reach);
      if (reach.least + others_least <= ranges_[statistic].most && reach.most + others_most >= ranges_[statistic].least)
        hopeful.push_back(i);
    }
    if (hopeful.size() < own.size()) own = own.selection(hopeful);
  }
}

// The side's solutions in the order of their lanes. Within a panel the keys must rise. If a statistic is bounded, the
// solutions are first sorted into bands by its score, so that a row can pass over whole panels.
std::vector<std::uint32_t> CutPairs::lanes_of(int side) const {
  constexpr std::size_t kBand = 2 * kLanes, kScoreSteps = 256;
  const ScoredSide& from = sides_[side];
  std::vector<std::uint32_t> lanes = all_of(from);
  std::size_t band = lanes.size();
  if (const auto bounded = std::ranges::find_if(from.reach, [](const auto& reach) { return !reach.empty(); });
      bounded != from.reach.end() && lanes.size() > kBand) {
    const std::vector<Score>& scores = from.scores[bounded - from.reach.begin()];
    const Score least = std::ranges::min(scores), step = (std::ranges::max(scores) - least) / Score{kScoreSteps} + 1;
    sort_by<kScoreSteps>(lanes, [&](std::uint32_t i) { return (scores[i] - least) / step; });
    band = kBand;
  }
  for (std::size_t first = 0; first < lanes.size() && from.solutions.front().key != 0; first += band) {
    sort_by<1 << kKeyBits>(std::span(lanes).subspan(first, std::min(band, lanes.size() - first)),
                           [&](std::uint32_t i) { return from.solutions[i].key % (1 << kKeyBits); });
  }
  return lanes;
}

// Solutions with the same segments stand together, since they fit the same lanes.
ScoredSide CutPairs::rows_of(const FoldedPairs& fold) const {
  const ScoredSide& from = sides_[fold.side];
  std::vector<std::uint64_t> order;
  for (std::uint32_t i = 0; i < from.size(); ++i) {
    const HalfMoves& solution = from.solutions[i];
    if ((solution.ties & fold.window) == 0) continue;
    std::uint64_t hash = 0;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 4>>(solution.segment_ends))
      hash = scramble(hash + word);
    order.push_back((hash << kKeyBits | solution.key % (1 << kKeyBits)) << 32 | i);
  }
  std::ranges::sort(order);
  return from.selection(std::vector<std::uint32_t>(order.begin(), order.end()));
}

void CutPairs::fill(Panel& panel, int side, std::span<const std::uint32_t> lanes, std::size_t number,
                    RowScratch& scratch) const {
  const auto members = lanes.subspan(number * kLanes, std::min<std::size_t>(kLanes, lanes.size() - number * kLanes));
  const int segments = std::popcount(cut_.degrees[1].segment_ends()) / 2;
  run_with_isa(isa_, [&](auto isa) KTOUR_INLINE_LAMBDA {
    panel.fill<decltype(isa)::value>(halves_, side, sides_[side], members, segments, scratch.adder);
  });
}

// Calls `visit(row, lanes)` with the lanes that make a tour with the row, meet the conditions, and have no greater key.
// Returns the effort.
template <Isa kIsa, class Visit>
KTOUR_INLINE std::uint64_t CutPairs::meet(const ScoredSide& rows, std::size_t first, std::size_t last,
                                          const Panel& panel, RowScratch& scratch, const Visit& visit) const {
  const auto is_hopeless = [&](std::size_t row) KTOUR_INLINE_LAMBDA {
    for (std::size_t statistic = 0; statistic < ranges_.size(); ++statistic) {
      if (rows.reach[statistic].empty()) continue;
      const ScoreRange reach = rows.reach[statistic][row], own = panel.scores(statistic).own_range;
      if (reach.least + own.least > ranges_[statistic].most || reach.most + own.most < ranges_[statistic].least)
        return true;
    }
    return false;
  };
  std::uint64_t effort = 0;
  const HalfMoves* fitted = nullptr;
  Plane fitting;
  for (std::size_t row = first; row < last; ++row) {
    const HalfMoves& solution = rows.solutions[row];
    if (solution.key < panel.least_key() || is_hopeless(row)) continue;
    effort += kEffortOfMeeting;
    Lanes<kIsa> lanes = panel.all();
    if (const int reach = panel.lanes_with_keys_below(solution.key + 1); reach < panel.size())
      lanes = Plane::of_first(reach);
    bool has_lanes = true;
    for (std::size_t statistic = ranges_.size(); has_lanes && statistic-- > 0;) {
      panel.add_up<kIsa>(statistic, solution.moves, scratch.adder, scratch.sum);
      if (rows.reach[statistic].empty()) continue;
      const Score base = rows.scores[statistic][row] + panel.scores(statistic).own_range.least;
      const auto [least, most] = ranges_[statistic];
      lanes = lanes & scratch.sum.at_most<kIsa>(most - base) & ~scratch.sum.at_most<kIsa>(least - 1 - base);
      has_lanes = lanes.any();
    }
    if (!has_lanes) continue;
    if (fitted == nullptr || fitted->segment_ends != solution.segment_ends)
      panel.fitting<kIsa>(solution).store(fitting);
    fitted = &solution;
    visit(row, lanes & fitting);
  }
  return effort;
}

void CutPairs::add_to(Census& census, std::span<const FoldedPairs* const> folds, std::uint64_t weight,
                      const Control& control, std::uint64_t& effort) const {
  if (is_empty()) return;
  Tally tally(std::ranges::min(sides_[0].scores[0]) + std::ranges::min(sides_[1].scores[0]), census);
  RowScratch scratch;
  Panel panel;
  std::array<std::optional<std::array<MoveMask, 2>>, 2> extremes;  // the halves of a new least and greatest tour
  for (const FoldedPairs* const fold : folds) {
    const int side = 1 - fold->side;
    const ScoredSide rows = rows_of(*fold);
    const std::vector<std::uint32_t> lanes = lanes_of(side);
    for (std::size_t number = 0; number * kLanes < lanes.size() && rows.size() > 0; ++number) {
      control.throw_if_stopped();
      fill(panel, side, lanes, number, scratch);
      const auto solution_in = [&](int lane) -> const HalfMoves& { return sides_[side].solutions[panel.member(lane)]; };
      run_with_isa(isa_, [&](auto isa) KTOUR_INLINE_LAMBDA {
        constexpr Isa kIsa = decltype(isa)::value;
        const auto visit = [&](std::size_t row, Lanes<kIsa> tours) KTOUR_INLINE_LAMBDA {
          const HalfMoves& solution = rows.solutions[row];
          const Score base = rows.scores[0][row] + panel.scores(0).own_range.least;
          const auto on_extreme = [&](int lane, bool is_greatest) KTOUR_INLINE_LAMBDA {
            auto& moves = extremes[is_greatest ? 1 : 0].emplace();
            moves[fold->side] = solution.moves;
            moves[side] = solution_in(lane).moves;
          };
          // The few lanes with the row's own key have more ties, and so other weights.
          if (const int untied = panel.lanes_with_keys_below(solution.key);
              untied < panel.lanes_with_keys_below(solution.key + 1)) {
            const Lanes<kIsa> below = Plane::of_first(untied);
            Plane tied;
            (tours & ~below).store(tied);
            tied.for_each([&](int lane) KTOUR_INLINE_LAMBDA {
              const std::uint64_t images = fold->weight_by_ties[solution.ties | solution_in(lane).ties];
              if (images > 0) tally.add_one(base + scratch.sum.at(lane), lane, weight * images, on_extreme);
            });
            tours = tours & below;
          }
          if (const std::uint64_t images = fold->weight_by_ties[solution.ties])
            tally.add(tours, base, scratch.sum, weight * images, on_extreme);
        };
        effort += meet<kIsa>(rows, 0, rows.size(), panel, scratch, visit);
      });
    }
  }
  run_with_isa(isa_, [&](auto isa) KTOUR_INLINE_LAMBDA { tally.flush<decltype(isa)::value>(); });
  tally.report();
  for (const int is_greatest : {0, 1}) {
    const auto& moves = extremes[is_greatest];
    if (!moves) continue;
    (is_greatest == 1 ? census.greatest : census.least) = halves_.tour_of(cut_, (*moves)[0], (*moves)[1]);
  }
}

std::uint64_t CutPairs::number_tours(std::uint64_t& effort) {
  if (is_empty()) return 0;
  RowScratch scratch;
  const std::vector<std::uint32_t> lanes = lanes_of(1);
  tours_before_row_.assign(sides_[0].size() + 1, 0);
  for (std::size_t number = 0; number * kLanes < lanes.size(); ++number) {
    Panel& panel = panels_.emplace_back();
    fill(panel, 1, lanes, number, scratch);
    run_with_isa(isa_, [&](auto isa) KTOUR_INLINE_LAMBDA {
      const auto visit = [&](std::size_t row, auto tours) KTOUR_INLINE_LAMBDA {
        Plane plane;
        tours.store(plane);
        tours_before_row_[row + 1] += plane.size();
      };
      effort += meet<decltype(isa)::value>(sides_[0], 0, sides_[0].size(), panel, scratch, visit);
    });
  }
  std::partial_sum(tours_before_row_.begin(), tours_before_row_.end(), tours_before_row_.begin());
  return tours_before_row_.back();
}

void CutPairs::spell(std::uint64_t first, std::uint64_t count, join::Label* labels, std::size_t stride) const {
  RowScratch scratch;
  for (std::uint64_t next = first; next < first + count;) {
    const std::size_t row = std::ranges::upper_bound(tours_before_row_, next) - tours_before_row_.begin() - 1;
    std::uint64_t number = tours_before_row_[row];
    for (const Panel& panel : panels_) {
      Plane tours{};
      run_with_isa(isa_, [&](auto isa) KTOUR_INLINE_LAMBDA {
        meet<decltype(isa)::value>(sides_[0], row, row + 1, panel, scratch,
                                   [&](std::size_t /*row*/, auto lanes) KTOUR_INLINE_LAMBDA { lanes.store(tours); });
      });
      tours.for_each([&](int lane) {
        if (number++ != next || next == first + count) return;
        halves_.spell(cut_, sides_[0].solutions[row].moves, sides_[1].solutions[panel.member(lane)].moves,
                      labels + (next++ - first) * stride);
      });
    }
  }
}

}  // namespace ktour::census
