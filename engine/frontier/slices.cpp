#include "frontier/slices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/base.hpp"
#include "frontier/plan/planner.hpp"
#include "frontier/plan/tree_planner.hpp"
#include "frontier/records.hpp"

namespace ktour::frontier {
namespace {

// The plan for each term, and its forecast time.
std::vector<std::pair<SweepPlan, double>> plans_for_slices(const std::vector<Term>& terms, int slices) {
  constexpr double kUsualBytes = 8e9, kHopelessBytes = 1e12;  // of an ordinary node, and of any
  std::vector<std::pair<SweepPlan, double>> plans(terms.size());
  std::vector<std::vector<SweepPlan>> candidates(terms.size());
  const auto take = [&](std::size_t term, const HubGraph& graph, const SweepPlan& plan) {
    PassTree tree(graph, plan);
    plans[term] = {plan, whole_cost(tree, tree.root()).seconds()};
    return tree;
  };
  double total = 0;
  for (std::size_t term = 0; term < terms.size(); ++term) {
    const HubGraph graph = terms[term].graph();
    if (graph.plain_count()) continue;
    candidates[term] = one_pass_plans(graph, INFINITY);
    take(term, graph, candidates[term].front());
    total += plans[term].second;
  }
  for (std::size_t term = 0; term < terms.size(); ++term) {
    if (candidates[term].empty()) continue;
    const HubGraph graph = terms[term].graph();
    const double shares = slices * as_share(plans[term].second / total);
    const PassTree tree = take(term, graph, plan_for_tree(graph, candidates[term], {kUsualBytes}, shares));
    if (const double bytes = least_bytes(tree, {}); bytes > kHopelessBytes) {
      throw ResourceError(
          fmt::format("the board is too wide for the frontier method: a slice would need about {}", in_bytes(bytes)));
    }
  }
  return plans;
}

// A subtree's share is here its part of one slice's time. Each subtree is dealt once, whatever the shares are.
class Dealer {
 public:
  Dealer(int slices, double seconds) : hands_(slices) {
    constexpr double kFinest = 1.0 / 8, kSecondsWorthASplit = 0.02, kFewPieces = 256, kMostPieces = 50'000;
    const double least_of_all = std::max(std::min(kSecondsWorthASplit / seconds, 1 / kFewPieces), 1 / kMostPieces);
    least_share_ = std::max(kFinest, slices * least_of_all);
  }

  // A slice's text has three words for each piece: its term, its copies, and "=" with its degrees.
  const std::vector<std::string>& hands() const { return hands_; }

  void deal(std::size_t term, const PassSubtree& piece) {
    const auto slice = std::min(static_cast<std::size_t>(position_ + piece.share / 2), hands_.size() - 1);
    const std::string digits = piece.degrees.substr(0, piece.degrees.find_last_not_of(kOpen) + 1);
    hands_[slice] += fmt::format("{} {} ={} ", term, piece.copies, digits);
    position_ += piece.share;
  }

  void deal_in_parts(std::size_t term, const PassTree& tree, TreeNode node, const PassSubtree& piece) {
    constexpr double kLongestTrunk = 0.8;
    constexpr std::size_t kStepsOfALongBoard = 40;
    const double end_of_slice = std::floor(position_) + 1;
    if (piece.share <= least_share_ || position_ + piece.share <= end_of_slice + least_share_ / 2)
      return deal(term, piece);
    while (!tree.free_splitter(node) && !tree.is_at_meeting(node)) tree.advance(node, tree.next_side(node));
    const std::optional<std::size_t> splitter = tree.free_splitter(node);
    // On a long board a slice would take nearly as long as the whole term, which one slice then counts alone.
    const bool is_long_root = node.degrees == tree.root().degrees && node.steps[kNear] > kStepsOfALongBoard;
    if (!splitter || (is_long_root && node.seconds > kLongestTrunk * whole_cost(tree, tree.root()).seconds()))
      return deal(term, piece);
    for (const PassSubtree& part : split(tree, node, piece, *splitter))
      deal_in_parts(term, tree, tree.narrowed(node, part.degrees), part);
  }

 private:
  std::vector<std::string> hands_;
  double least_share_, position_ = 0;
};

struct DealtPiece {
  std::size_t term = 0;
  PassSubtree subtree;
};

std::vector<DealtPiece> pieces_in(const nlohmann::json& hand) {
  std::vector<DealtPiece> pieces;
  std::istringstream words(hand.get<std::string>());
  for (DealtPiece piece; words >> piece.term >> piece.subtree.copies >> piece.subtree.degrees;
       pieces.push_back(piece)) {
    piece.subtree.degrees.erase(0, 1);
  }
  return pieces;
}

}  // namespace

std::string deal_out(const std::vector<Term>& terms, int slices) {
  const std::vector<std::pair<SweepPlan, double>> timed = plans_for_slices(terms, slices);
  double total = 0;
  for (const auto& [plan, seconds] : timed) total += seconds;
  Dealer dealer(slices, total);
  std::vector<SweepPlan> plans;
  for (std::size_t term = 0; term < terms.size(); ++term) {
    plans.push_back(timed[term].first);
    const double share = slices * as_share(timed[term].second / total);
    if (share == 0) {
      dealer.deal(term, {{}, 1, 0});
    } else {
      const PassTree tree(terms[term].graph(), plans.back());
      dealer.deal_in_parts(term, tree, tree.root(), {tree.root().degrees, 1, share});
    }
  }
  return nlohmann::json{{"layout", kLayout}, {"plans", plans}, {"slices", dealer.hands()}}.dump();
}

std::vector<TermWork> work_of_slice(const std::vector<Term>& terms, std::string_view deal, int slice) {
  const nlohmann::json record = nlohmann::json::parse(deal);
  if (!is_readable(record.at("layout")) || record.at("plans").size() != terms.size()) {
    throw ResourceError("another version of ktour dealt out the slices of this count; finish it with that version");
  }
  std::vector<TermWork> work;
  for (const nlohmann::json& plan : record.at("plans")) work.push_back({plan.get<SweepPlan>()});
  for (const auto& [term, subtree] : pieces_in(record.at("slices").at(slice - 1))) {
    std::vector<PassSubtree>& subtrees = work.at(term).subtrees;
    subtrees.insert(subtrees.begin(), subtree);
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
