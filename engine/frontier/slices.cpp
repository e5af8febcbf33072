#include "frontier/slices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <queue>
#include <sstream>

#include "base/base.hpp"
#include "frontier/planner.hpp"
#include "frontier/records.hpp"

namespace ktour::frontier {
namespace {

constexpr double kLargestPiece = 0.6;  // as a fraction of one slice's time
constexpr double kPassesEach = 2.5;    // about how many passes that gives a slice
constexpr double kUsualBytes = 10e9;   // the order is chosen for passes that fit an ordinary node
constexpr double kHopelessBytes = 1e12;

// A subproblem in few bytes, as there may be a million.
struct DealtPiece {
  double seconds = 0;
  std::size_t term = 0;
  std::string degrees;  // a digit for each of the first splitters
  int copies = 1;

  bool operator<(const DealtPiece& other) const {
    return std::tie(seconds, term, degrees) < std::tie(other.seconds, other.term, other.degrees);
  }

  Subproblem subproblem(const SweepPlan& plan) const {
    Subproblem whole{{}, copies};
    for (std::size_t i = 0; i < degrees.size(); ++i) whole.fixed[plan.splitters.at(i).vertex] = degrees[i] - '0';
    return whole;
  }
};

class Dealer {
 public:
  Dealer(const std::vector<Term>& terms, int slices) : terms_(terms), slices_(slices), plans_(terms.size()) {
    std::vector<std::vector<SweepPlan>> candidates(terms.size());
    std::vector<double> seconds(terms.size());
    double all = 0;
    for (std::size_t term = 0; term < terms.size(); ++term) {
      const HubGraph graph = terms[term].graph();
      if (graph.plain_count()) continue;
      candidates[term] = one_pass_plans(graph, INFINITY);
      all += seconds[term] = cost_of_pass(graph, candidates[term].front(), {}).seconds;
    }
    for (std::size_t term = 0; term < terms.size(); ++term) {
      begin_term(term, candidates[term], seconds[term], seconds[term] > 0 ? slices * seconds[term] / all : 0);
    }
  }

  const std::vector<SweepPlan>& plans() const { return plans_; }

  // Splits the terms into pieces, and returns them with the largest first.
  std::vector<DealtPiece> pieces() {
    constexpr double kSecondsWorthASplit = 0.02;
    constexpr std::size_t kFewPieces = 256;
    while (!to_split_.empty()) {
      const DealtPiece largest = to_split_.top();
      to_split_.pop();
      const bool is_small = largest.seconds <= kLargestPiece * total_ / slices_ ||
                            (largest.seconds < kSecondsWorthASplit && to_split_.size() + whole_.size() >= kFewPieces);
      if (is_small || slices_ == 1 || !split_piece(largest)) whole_.push_back(largest);
    }
    std::sort(whole_.rbegin(), whole_.rend());
    return std::move(whole_);
  }

 private:
  // `shares` is the number of slices that the term would fill.
  void begin_term(std::size_t term, const std::vector<SweepPlan>& candidates, double seconds, double shares) {
    constexpr double kMostSecondsLeft = 0.8;
    bool is_split = false;
    if (!candidates.empty()) {
      const HubGraph graph = terms_[term].graph();
      const PassGoal goal{kUsualBytes, slices_ > 1 && shares > kLargestPiece ? kPassesEach * shares : 1};
      plans_[term] = candidates.front();
      if (!SamplePass{{}, cost_of_pass(graph, plans_[term], {})}.meets(goal)) {
        SweepPlan plan = plan_for_passes(graph, candidates, goal);
        const CostInPasses cost = cost_within(graph, plan, {}, goal);
        if (cost.bytes() > kHopelessBytes) {
          throw ResourceError(fmt::format("the board is too wide for the frontier method: a slice would need about {}",
                                          in_bytes(cost.bytes())));
        }
        // On a long board a pass takes nearly as long as the whole term, which one slice then counts alone.
        is_split = cost.usual.cost.seconds < kMostSecondsLeft * seconds;
        if (is_split) {
          seconds = cost_of_pass(graph, plan, {}).seconds;
          plans_[term] = std::move(plan);
        }
      }
    }
    total_ += seconds;
    is_split ? to_split_.push({seconds, term}) : whole_.push_back({seconds, term});
  }

  // Splits the piece, unless its parts would repeat too much work. One that is only a little over a slice's time is
  // split only if they repeat hardly any.
  bool split_piece(const DealtPiece& piece) {
    constexpr double kMereRepeat = 0.9, kBearable = 1.3, kCheap = 1.3;
    constexpr std::size_t kFirstSplitters = 4;
    const SweepPlan& plan = plans_[piece.term];
    const std::vector<Subproblem> parts = parts_of(plan, piece.subproblem(plan));
    if (parts.empty()) return false;
    const std::vector<double>& ratios = ratios_of(piece, parts);
    const bool is_dear = piece.seconds <= kBearable * total_ / slices_
                             ? std::accumulate(ratios.begin(), ratios.end(), 0.0) > kCheap
                             : std::ranges::min(ratios) > kMereRepeat;
    if (is_dear && piece.degrees.size() >= kFirstSplitters) return false;
    total_ -= piece.seconds;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      DealtPiece part{piece.seconds * ratios[i], piece.term, {}, parts[i].copies};
      for (const Splitter& splitter : std::span(plan.splitters).first(parts[i].fixed.size())) {
        part.degrees += static_cast<char>('0' + parts[i].fixed.at(splitter.vertex));
      }
      total_ += part.seconds;
      to_split_.push(std::move(part));
    }
    return true;
  }

  // Each part's time divided by the piece's. After kMostForecasts, the ratios of the last similar piece are used again.
  const std::vector<double>& ratios_of(const DealtPiece& piece, const std::vector<Subproblem>& parts) {
    constexpr int kMostForecasts = 2000;
    std::vector<double>& ratios =
        ratios_[{piece.term, piece.degrees.size(), std::ranges::count(piece.degrees, '1'), piece.copies}];
    if (ratios.size() == parts.size() && forecasts_ >= kMostForecasts) return ratios;
    ++forecasts_;
    const HubGraph graph = terms_[piece.term].graph();
    const SweepPlan& plan = plans_[piece.term];
    const double whole = cost_of_pass(graph, plan, piece.subproblem(plan).fixed).seconds;
    ratios.clear();
    for (const Subproblem& part : parts) ratios.push_back(cost_of_pass(graph, plan, part.fixed).seconds / whole);
    return ratios;
  }

  const std::vector<Term>& terms_;
  int slices_;
  std::vector<SweepPlan> plans_;
  std::priority_queue<DealtPiece> to_split_;
  std::vector<DealtPiece> whole_;
  double total_ = 0;
  std::map<std::tuple<std::size_t, std::size_t, std::ptrdiff_t, int>, std::vector<double>> ratios_;
  int forecasts_ = 0;
};

// A slice's text has three words for each piece: its term, its copies, and "=" with its degrees.
std::vector<DealtPiece> pieces_in(const nlohmann::json& hand) {
  std::vector<DealtPiece> pieces;
  std::istringstream words(hand.get<std::string>());
  for (DealtPiece piece; words >> piece.term >> piece.copies >> piece.degrees; pieces.push_back(piece)) {
    piece.degrees.erase(0, 1);
  }
  return pieces;
}

}  // namespace

std::string deal_out(const std::vector<Term>& terms, int slices) {
  Dealer dealer(terms, slices);
  std::vector<std::string> hands(slices);
  using Load = std::pair<double, int>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (int slice = 0; slice < slices; ++slice) loads.emplace(0, slice);
  for (const DealtPiece& piece : dealer.pieces()) {
    const auto [seconds, slice] = loads.top();
    loads.pop();
    loads.emplace(seconds + piece.seconds, slice);
    hands[slice] += fmt::format("{} {} ={} ", piece.term, piece.copies, piece.degrees);
  }
  return nlohmann::json{{"layout", kLayout}, {"plans", dealer.plans()}, {"slices", hands}}.dump();
}

std::vector<TermWork> work_of_slice(const std::vector<Term>& terms, std::string_view deal, int slice) {
  const nlohmann::json record = nlohmann::json::parse(deal);
  if (!is_readable(record.at("layout")) || record.at("plans").size() != terms.size()) {
    throw ResourceError("another version of ktour dealt out the slices of this count; finish it with that version");
  }
  std::vector<TermWork> work;
  for (const nlohmann::json& plan : record.at("plans")) work.push_back({plan.get<SweepPlan>()});
  for (const DealtPiece& piece : pieces_in(record.at("slices").at(slice - 1))) {
    TermWork& of_term = work.at(piece.term);
    of_term.subproblems.insert(of_term.subproblems.begin(), piece.subproblem(of_term.plan));
  }
  return work;
}

std::vector<std::vector<std::size_t>> terms_of_pieces(std::string_view deal) {
  const nlohmann::json record = nlohmann::json::parse(deal);
  std::vector<std::vector<std::size_t>> hands;
  for (const nlohmann::json& hand : record.at("slices")) {
    std::vector<std::size_t>& terms = hands.emplace_back();
    for (const DealtPiece& piece : pieces_in(hand)) terms.push_back(piece.term);
  }
  return hands;
}

}  // namespace ktour::frontier
