#include "jobs/stem_numbers.hpp"

#include <tbb/parallel_for.h>

#include <numeric>

#include "base/headroom.hpp"

namespace ktour {
namespace {

using join::Label;

// A count of the whole stem takes about as long as the cuts of so many pairs of ends.
constexpr double kEndPairsInACount = 4;

// The paths through a remainder between two ends, as cycles. One or two *joints* close them, so that every edge still
// has one chooser. The joints are the first vertices, where the stem of a cycle has its square.
struct ClosedRemainder : frontier::HalvedGraph {
  ClosedRemainder(const join::Remainder& remainder, Label first, Label last) {
    const join::LabelSet choosers = remainder.half(0).members | remainder.half(1).members;
    const bool is_mixed = join::has(choosers, first) != join::has(choosers, last);
    vertices = is_mixed ? 2 : 1;
    for (std::size_t label = 0; label < remainder.squares().size(); ++label) {
      if (remainder.squares()[label] != TourBatch::kUnused) vertex_of[label] = vertices++;
    }
    Star joint{is_mixed ? 1 : 0, std::vector<Vertex>(is_mixed ? 1 : 0, 0)};
    for (const Label end : {first, last}) {
      if (!join::has(choosers, end)) joint.tips.push_back(vertex_of[end]);
    }
    if (!joint.tips.empty()) halves[0].push_back(joint);
    for (const int half : {0, 1}) {
      for (const auto& chooser : remainder.half(half).choosers) {
        Star& star = halves[half].emplace_back(Star{vertex_of[chooser.label]});
        if (chooser.label == first || chooser.label == last) star.tips.push_back(0);
        for (join::LabelSet rest = chooser.neighbours; rest != 0; rest = join::without_least(rest)) {
          star.tips.push_back(vertex_of[join::least(rest)]);
          if (join::has(chooser.required, join::least(rest)))
            required.insert(edge_between(star.centre, star.tips.back()));
        }
      }
    }
  }

  std::array<Vertex, join::kMostLabels> vertex_of{};  // by label
};

void add_moves(join::HalfDegrees& degrees, Label label, int moves) {
  if (moves >= 1) degrees.once |= join::only(label);
  if (moves == 2) degrees.twice |= join::only(label);
}

std::uint64_t in_one_word(const mpz_class& tours) {
  if (tours >= UINT64_MAX) throw ResourceError("one stem of this problem has too many tours to number");
  return tours.get_ui();
}

}  // namespace

StemNumbers::StemNumbers(std::shared_ptr<const join::StemCuts> stem, CountStem count_stem, Patience patience)
    : stem_(std::move(stem)), remainder_(*stem_->remainder), count_stem_(std::move(count_stem)), patience_(patience) {}

void StemNumbers::keep(CutMark mark) {
  const auto later = std::ranges::upper_bound(marks_, mark.position, {}, &CutMark::position);
  if (std::prev(later)->position != mark.position) marks_.insert(later, mark);
}

std::uint64_t StemNumbers::total(const Control& control) {
  if (knows_total()) return marks_.back().tours;
  if (static_cast<double>(remainder_.end_pairs().size()) <= kEndPairsInACount &&
      patience_.allows(cost_of_marking_all(control).seconds)) {
    mark_all(control);
  } else {
    keep({stem_->cuts(), in_one_word(count_stem_(control))});
  }
  return marks_.back().tours;
}

std::optional<JoinPlace> StemNumbers::place_of(const mpz_class& number, const Control& control) {
  const CutMark mark = seek(&CutMark::tours, number.fits_ulong_p() ? number.get_ui() : UINT64_MAX, control);
  if (mark.position == stem_->cuts()) return std::nullopt;
  return JoinPlace{stem_, mark.position, number.get_ui() - mark.tours};
}

std::uint64_t StemNumbers::number_of(const Tour& tour, const Control& control) {
  std::vector<Label> path;
  for (const Square square : std::span(tour).subspan(stem().size()))
    path.push_back(static_cast<Label>(std::ranges::find(remainder_.squares(), square) - remainder_.squares().begin()));
  join::JoinCut cut{path.front(), path.back(), {}};
  const auto is_second = [&](std::size_t step) {
    return step < path.size() && join::has(remainder_.half(1).members, path[step]) ? 1 : 0;
  };
  for (std::size_t step = 0; step < path.size(); ++step)
    add_moves(cut.degrees[1], path[step], is_second(step - 1) + is_second(step + 1));
  const std::uint64_t position = stem_->position_of(cut);
  std::uint64_t effort = 0;
  return seek(&CutMark::position, position, control).tours +
         join::CutProduct(remainder_, stem_->cut_at(position).value(), effort).number_of(path);
}

// The mark of the last position whose key is at most the goal. Cuts are counted in waves that double.
StemNumbers::CutMark StemNumbers::seek(MarkKey key, std::uint64_t goal, const Control& control) {
  constexpr double kSecondsOfAWave = 0.01, kSecondsWithoutSetUp = 0.05;
  constexpr CutMark kUnknown{UINT64_MAX, UINT64_MAX};
  const auto later = std::ranges::upper_bound(marks_, goal, {}, key);
  CutMark low = *std::prev(later), high = later == marks_.end() ? kUnknown : *later;
  const auto close_in = [&](CutMark mark) {
    if (mark.*key <= goal) low = mark;
    if (mark.*key > goal && mark.position < high.position) high = mark;
  };
  bool is_announced = false;
  for (std::uint64_t wave = 1; low.position < stem_->cuts() && low.position + 1 < high.position;) {
    control.throw_if_stopped();
    const bool goes_back = high.position != kUnknown.position && high.*key - goal < goal - low.*key;
    const std::uint64_t gap = std::min(high.position, stem_->cuts()) - low.position;
    if (!are_all_marked_ && seconds_counted_ > kSecondsWithoutSetUp) {
      const auto way = static_cast<double>(goes_back ? high.*key - goal : goal - low.*key);
      const double seconds =
          seconds_counted_ * std::min(static_cast<double>(gap) / static_cast<double>(counted_.position),
                                      way / static_cast<double>(counted_.*key + 1));
      if (take_short_cut(seconds, control)) return seek(key, goal, control);
      if (!std::exchange(is_announced, true)) patience_.require(seconds, 0, control);
    }
    const double seconds_before = seconds_counted_;
    const std::uint64_t count = std::min(wave, gap), first = goes_back ? high.position - count : low.position;
    const std::vector<std::uint64_t> counts = count_cuts(first, count, control);
    CutMark mark{first, goes_back ? high.tours - std::reduce(counts.begin(), counts.end()) : low.tours};
    close_in(mark);
    for (const std::uint64_t tours : counts) close_in(mark = {mark.position + 1, mark.tours + tours});
    if (seconds_counted_ - seconds_before < kSecondsOfAWave * pool_threads()) {
      wave *= 2;
    } else if (!are_all_marked_) {
      keep(goes_back ? high : low);
    }
  }
  if (low.position == stem_->cuts()) keep(low);
  return low;
}

std::vector<std::uint64_t> StemNumbers::count_cuts(std::uint64_t first, std::uint64_t count, const Control& control) {
  constexpr std::uint64_t kEffortOfACut = 10;
  constexpr double kSecondsOfEffort = 1e-8, kBytesOfACut = 16 << 20;
  std::vector<std::uint64_t> counts(count), efforts(count);
  std::atomic<std::uint64_t> next = 0;
  tbb::parallel_for(0, count == 1 ? 1 : threads_within(spare_bytes(control), kBytesOfACut), [&](int /*worker*/) {
    for (std::uint64_t i = 0; (i = next++) < count;) {
      std::uint64_t effort = kEffortOfACut;
      if (const auto cut = stem_->cut_at(first + i)) counts[i] = join::CutProduct(remainder_, *cut, effort).tours();
      efforts[i] = effort;
    }
  });
  counted_ = {counted_.position + count, std::reduce(counts.begin(), counts.end(), counted_.tours)};
  seconds_counted_ += kSecondsOfEffort * static_cast<double>(std::reduce(efforts.begin(), efforts.end()));
  return counts;
}

// Adds marks, if that beats counting on for so long. The time spent so far counts too, so that many short ways end in
// one table.
bool StemNumbers::take_short_cut(double seconds_left, const Control& control) {
  const auto [seconds, bytes] = cost_of_marking_all(control);
  const double pairs = std::max(kEndPairsInACount, static_cast<double>(remainder_.end_pairs().size()));
  if (!knows_total() && (seconds_left > seconds * kEndPairsInACount / pairs || !patience_.allows(seconds_left))) {
    if (patience_.allows(seconds * kEndPairsInACount / pairs) || !std::isfinite(seconds)) {
      total(control);
      return true;
    }
  }
  if (seconds_left + seconds_counted_ < seconds || (patience_.allows(seconds_left) && !patience_.allows(seconds)))
    return false;
  mark_all(control);
  return true;
}

frontier::CutCountCost StemNumbers::cost_of_marking_all(const Control& control) {
  constexpr std::size_t kMostSamples = 5;
  constexpr int kFewestSquares = 8;  // so that each half has a chooser
  if (cost_of_marking_all_) return *cost_of_marking_all_;
  const auto& pairs = remainder_.end_pairs();
  const std::size_t samples = std::min(kMostSamples, pairs.size());
  frontier::CutCountCost sum;
  if (remainder_.size() < kFewestSquares || remainder_.half(1).choosers.empty()) return {INFINITY};
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const auto [first, last] = pairs[(2 * sample + 1) * pairs.size() / (2 * samples)];
    const auto [seconds, bytes] = cost_of_cut_counts(ClosedRemainder(remainder_, first, last), spare_bytes(control));
    sum = {sum.seconds + seconds * static_cast<double>(pairs.size()) / static_cast<double>(samples),
           std::max(sum.bytes, bytes)};
  }
  return cost_of_marking_all_.emplace(sum);
}

void StemNumbers::mark_all(const Control& control) {
  // Closed 8x8 gets a mark for every cut. A random tour lies in a large cut, which should not be counted twice.
  constexpr double kMostMarks = 6e6, kBytesForEach = 16 * sizeof(CutMark);
  const auto [seconds, bytes] = cost_of_marking_all(control);
  patience_.require(seconds, bytes, control);
  const auto most = static_cast<std::uint64_t>(std::clamp(spare_bytes(control) / kBytesForEach, 1.0, kMostMarks));
  const std::uint64_t block = stem_->cuts() / most + 1;
  std::vector<CutMark> marks((stem_->cuts() + block - 1) / block + 1);
  const double room = spare_bytes(control);
  for (const auto& ends : remainder_.end_pairs()) {
    const ClosedRemainder graph(remainder_, ends.first, ends.second);
    const auto add = [&](std::span<const std::uint8_t> degrees, std::uint64_t tours) {
      join::JoinCut cut{ends.first, ends.second, {}};
      const join::LabelSet shared = remainder_.half(0).reach.once & remainder_.half(1).reach.once;
      for (join::LabelSet rest = shared; rest != 0; rest = join::without_least(rest))
        add_moves(cut.degrees[1], join::least(rest), degrees[graph.vertex_of[join::least(rest)]]);
      std::atomic_ref(marks[stem_->position_of(cut) / block + 1].tours).fetch_add(tours);
    };
    count_by_cut(graph, room, add, control);
  }
  mpz_class tours;
  for (std::size_t i = 0; i < marks.size(); ++i)
    marks[i] = {std::min(i * block, stem_->cuts()), in_one_word(tours += marks[i].tours)};
  if (knows_total() && tours != marks_.back().tours) throw Error("the cuts' counts do not add up to their stem's");
  marks_ = std::move(marks);
  are_all_marked_ = true;
}

}  // namespace ktour
