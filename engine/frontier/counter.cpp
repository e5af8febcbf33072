#include "frontier/counter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/headroom.hpp"

namespace ktour::frontier {
namespace {

// Look-up tables, sums and part-filled pages come on top of the states, and grow with them up to a point.
double with_scratch(double table_bytes) {
  constexpr double kMostScratch = 50e6;
  return kUsualBytesPerForecast * table_bytes + std::min(kMostScratch, table_bytes / 2);
}

// The forecast rests on a bound, which is the looser the wider the board. This is fitted to the slices of open 9x9.
double likely_bytes(double forecast) {
  constexpr double kMostUnscaled = 1e9, kPower = 0.4, kMostExcess = 5;
  return forecast / std::clamp(std::pow(forecast / kMostUnscaled, kPower), 1.0, kMostExcess);
}

// The forecast for the steps that a subtree shares with its siblings.
double seconds_above(const PassTree& tree, const Degrees& degrees) {
  TreeNode node = tree.root(degrees);
  for (std::size_t i = 0; i < degrees.size(); ++i) {
    while (degrees[i] != kOpen && !tree.is_ripe(node, i)) tree.advance(node, tree.next_side(node));
  }
  return node.seconds;
}

}  // namespace

FrontierForecast forecast_of(const HubGraph& graph, TermWork& work, double budget) {
  FrontierForecast total;
  if (graph.plain_count()) return total;
  const TableRoom room{budget / kUsualBytesPerForecast};
  const PassTree tree(graph, work.plan);
  double trunk = 0;
  for (PassSubtree& subtree : work.subtrees) {
    const TreeNode root = tree.root(subtree.degrees);
    const SweepCost heaviest = heaviest_branch(tree, root, room);
    const double likely = with_scratch(likely_bytes(heaviest.bytes));
    // On a long board the bound is close, and splits do not bring the tables below it.
    const double least = heaviest.bytes <= std::min(likely, budget) ? 0 : least_bytes(tree, subtree.degrees);
    const double above = seconds_above(tree, subtree.degrees);
    subtree.share = seconds_within(tree, root, room) - above + std::max(0.0, above - trunk);
    trunk = std::max(trunk, above);
    total += {subtree.share, std::max(least, std::min(likely, budget)), heaviest.states, least <= budget};
  }
  for (PassSubtree& subtree : work.subtrees) subtree.share = as_share(subtree.share / total.seconds);
  return total;
}

TermCounter::TermCounter(HubGraph graph, TermWork work, Isa isa)
    : graph_(std::move(graph)),
      isa_(isa),
      plan_(std::move(work.plan)),
      pending_(std::move(work.subtrees)),
      pieces_(pending_.size()) {
  if (pending_.empty()) return;
  result_.order = plan_.order.name;
  if (!graph_.plain_count()) return;
  result_.count = *graph_.plain_count();
  result_.pieces = pieces_;
  pending_.clear();
}

void TermCounter::refuse(const Control& control, double budget, double least_bytes) const {
  throw ResourceError(fmt::format(
      "the frontier's states do not fit in {} of memory: this count would need about {}. Raise ‹memory›, or use "
      "‹estimate› for an estimate",
      in_bytes(static_cast<double>(control.memory)),
      in_bytes(cap_for(std::max<double>(least_bytes, kHugePage), budget, control))));
}

void TermCounter::open_workspace(const Control& control) {
  if (workspace_) return;
  tree_.emplace(graph_, plan_);
  for (PassSubtree& subtree : pending_) subtree.degrees.resize(plan_.splitters.size(), kOpen);
  const double budget = spare_bytes(control), likely = heaviest_branch(*tree_, tree_->root(), {budget}).bytes;
  if (likely > budget || budget < kHugePage) {
    // The forecast is rough, so it refuses only what is well out of reach. The rest is tried.
    const double least = least_bytes(*tree_, pending_.front().degrees);
    if (least > 2 * budget || budget < kHugePage) refuse(control, budget, least);
  }
  workspace_.emplace(budget, likely, isa_);
}

TableRoom TermCounter::room() const {
  constexpr int kEnoughMeasured = 12;
  constexpr double kMarginAfterOverflow = 1.4, kLeastTrusted = 0.25;
  const double trusted = std::max(worst_forecast_, measured_ < kEnoughMeasured ? 1.0 : kLeastTrusted);
  const double bytes_per_forecast = kUsualBytesPerForecast * trusted * std::pow(kMarginAfterOverflow, overflows_);
  return {static_cast<double>(workspace_->pool.budget()) / bytes_per_forecast, workspace_->workers};
}

void TermCounter::measure(const StateTable& table, const LevelForecast& forecast) {
  constexpr double kLargeShare = 0.1;
  result_.states += table.states();
  result_.most_states = std::max(result_.most_states, table.states());
  const double large = kLargeShare * static_cast<double>(workspace_->pool.budget());
  if (std::max(table.bytes(), forecast.bytes()) < large) return;
  // A small forecast can be many times too low, which says little about the tables that fill the room.
  worst_forecast_ = std::max(worst_forecast_, table.bytes() / std::max(forecast.bytes(), large));
  ++measured_;
}

// Drops the largest parents, until the others leave room for a stage.
void TermCounter::make_room(double stage_bytes) {
  for (;;) {
    std::set<SharedTable> counted(pass_->tables.begin(), pass_->tables.end());
    double held = 0;
    for (const Pass& parent : parents_) {
      for (const auto& tables : {parent.tables, parent.excerpts}) {
        for (const SharedTable& table : tables) held += table && counted.insert(table).second ? table->bytes() : 0;
      }
    }
    const TableRoom whole{static_cast<double>(workspace_->pool.budget())};
    if (held <= whole.for_parents(stage_bytes * whole.bytes / room().bytes)) return;
    const auto largest = std::ranges::max_element(parents_, {}, &Pass::bytes);
    for (PassSubtree& subtree : pending_) subtree.is_orphan |= largest->node.leads_to(subtree.degrees);
    pending_.back().is_orphan = false;
    parents_.erase(largest);
  }
}

// From the last parent, which branches again if it has more children.
void TermCounter::begin_pass() {
  if (parents_.empty()) {
    pass_ = Pass::begin(*tree_, *workspace_);
  } else {
    pass_ = std::move(parents_.back());
    parents_.pop_back();
  }
  seconds_left_ = 0;
}

// Narrows the pass towards the current subtree, as far as is due before its next stage.
void TermCounter::choose_branch() {
  TreeNode& node = pass_->node;
  const auto is_ahead = [&](const PassSubtree& subtree) { return overflows_ == 0 && node.leads_to(subtree.degrees); };
  const auto leave_parent = [&] {
    if (pending_.size() <= 1 || !is_ahead(pending_.end()[-2])) return;
    pass_->make_excerpts(*tree_, workspace_->pool);
    parents_.push_back(*pass_);
  };
  if (std::exchange(pending_.back().is_orphan, false) && node.degrees != pending_.back().degrees) {
    leave_parent();
    node = tree_->narrowed(node, pending_.back().degrees);
    seconds_left_ = 0;
  }
  for (const Degrees before = node.degrees;;) {
    // What all the subtrees ahead agree on is fixed at once, as it makes the tables smaller.
    Degrees common = pending_.back().degrees;
    for (auto other = pending_.rbegin() + 1; other != pending_.rend() && is_ahead(*other); ++other) {
      std::ranges::transform(common, other->degrees, common.begin(), [](char a, char b) { return a == b ? a : kOpen; });
    }
    node = tree_->narrowed(node, common);

    std::optional<std::size_t> splitter;
    for (std::size_t i = 0; i < common.size() && !splitter; ++i) {
      if (common[i] != pending_.back().degrees[i] && tree_->is_ripe(node, i)) splitter = i;
    }
    // A forecast may be far too high, and a table may hold its siblings' buckets too.
    const double bytes = std::min(node.bytes(), pass_->bytes());
    const Branching due = splitter ? Branching{splitter} : branching_at(*tree_, node, bytes, room());
    if (node.degrees != before) seconds_left_ = 0;
    if (!(splitter = due.splitter)) {
      side_ = tree_->next_side(node);
      if (due.needs_portions) begin_portions();
      return;
    }
    if (pending_.back().degrees[*splitter] == kOpen) split_next(node, *splitter);
    leave_parent();
    node = tree_->narrowed(node, *splitter, pending_.back().degrees);
  }
}

void TermCounter::split_next(const TreeNode& node, std::size_t splitter) {
  PassSubtree whole = std::move(pending_.back());
  pending_.pop_back();
  whole.share *= 1 - std::exchange(share_of_pass_, 0);
  const std::vector<PassSubtree> parts = split(*tree_, node, whole, splitter);
  pending_.insert(pending_.end(), parts.rbegin(), parts.rend());
}

void TermCounter::begin_portions() {
  for (const Side side : kSides) {
    std::vector<Portion> portions = portions_of(*tree_, pass_->node, side, room().bytes);
    if (portions.empty()) continue;
    side_ = side;
    seconds_left_ = 0;
    return pass_->begin_portions(*tree_, side, *workspace_, std::move(portions));
  }
  pass_->node.is_settled = true;
}

// Works on the pass, and returns whether it has reached its leaf.
bool TermCounter::walk(const ShouldPause& should_pause) {
  const PassTree& tree = *tree_;
  for (;;) {
    if (stage_.partitions == 0 && pass_->portions.empty()) choose_branch();
    const double earlier_bytes = pass_->earlier_portions ? pass_->earlier_portions->bytes() : 0;
    if (!pass_->portions.empty() && tree.is_swept(pass_->node, side_)) {
      make_room(2 * (pass_->bytes() + earlier_bytes));
      if (!pass_->advance(tree, side_, *workspace_, stage_, should_pause)) return false;
      continue;
    }
    TreeNode after = pass_->node;
    if (seconds_left_ <= 0) {
      seconds_left_ = whole_cost(tree, after).seconds();
      for (const Portion& each : pass_->portions) seconds_left_ += each.seconds;
    }
    const bool is_meeting = tree.is_at_meeting(after);
    const SweepCost cost = is_meeting ? tree.meeting(after) : tree.advance(after, side_, pass_->portion());
    make_room(cost.bytes + earlier_bytes);
    const double seconds = is_meeting ? seconds_left_ : cost.seconds();
    const double share_of_stage = (1 - share_of_pass_) * as_share(seconds / seconds_left_);
    const auto in_stage = [&](double share, bool is_first_worker) {
      if (is_first_worker) share_in_stage_ = std::max(share_in_stage_, share * share_of_stage);
      return should_pause(share, is_first_worker);
    };
    if (is_meeting) {
      const bool done = workspace_->meet(Pass::seam(tree), pass_->sifted(tree, kNear), pass_->sifted(tree, kFar),
                                         tree.is_one_table(after), stage_, in_stage);
      sum_ += std::exchange(stage_.sum, 0);
      return done;
    }
    if (!pass_->advance(tree, side_, *workspace_, stage_, in_stage)) return false;
    share_of_pass_ += std::max(share_of_stage, std::exchange(share_in_stage_, 0));
    seconds_left_ -= seconds;
    measure(*pass_->tables[side_], after.sides[side_].level());
    if (pass_->tables[side_]->states() == 0 && pass_->portions.empty()) return true;
    if (should_pause(1, true)) return false;
  }
}

void TermCounter::finish_pass() {
  result_.count += std::exchange(sum_, 0) * pending_.back().copies * graph_.tours_per_cycle();
  ++result_.passes;
  pending_.pop_back();
  pass_.reset();
  stage_ = {};
  share_of_pass_ = share_in_stage_ = 0;
  overflows_ = 0;
  while (!parents_.empty() && (complete() || !parents_.back().node.leads_to(pending_.back().degrees)))
    parents_.pop_back();
}

void TermCounter::drop_tables() {
  parents_.clear();
  pass_.reset();
  stage_ = {};
  sum_ = 0;
  workspace_->drop_scratch();
}

// The pass starts again with the whole budget to itself, and plans for less of it each time.
void TermCounter::recover_from_overflow(const Control& control) {
  drop_tables();
  for (PassSubtree& subtree : pending_) subtree.is_orphan = true;
  // Progress must not go back, so the next try gets only the share that was not yet shown as done.
  pending_.back().share *= 1 - std::exchange(share_of_pass_, 0) - std::exchange(share_in_stage_, 0);
  const auto budget = static_cast<double>(workspace_->pool.budget());
  const double least = least_bytes(*tree_, pending_.back().degrees);
  if (overflows_ > 0 && least > room().bytes) refuse(control, budget, 1.5 * std::max(budget, least));
  ++overflows_;
}

bool TermCounter::work(const Control& control, double seconds) {
  const Stopwatch stopwatch;
  // Between two passes there is little to save. So a pause may come early or late, in order to fall there.
  constexpr double kLongestWait = 6, kShortestWork = 0.5;
  const auto should_pause = [&](double /*share*/, bool is_first_worker) {
    const bool in_passes = pending_.size() > 1 || result_.passes > 0;
    if (is_first_worker)
      control.report({share_done(), std::nullopt, in_passes ? fmt::format("pass {}", result_.passes + 1) : ""});
    return control.stop_requested() || stopwatch.seconds() >= seconds * (in_passes ? kLongestWait : 1);
  };

  while (!pending_.empty()) {
    control.throw_if_stopped();
    open_workspace(control);
    try {
      if (!pass_) begin_pass();
      if (!walk(should_pause)) {
        control.throw_if_stopped();
        return false;
      }
      finish_pass();
    } catch (const std::bad_alloc&) {
      recover_from_overflow(control);
    }
    if (!pending_.empty() && stopwatch.seconds() >= seconds * kShortestWork) return false;
  }
  result_.pieces = pieces_;
  workspace_.reset();
  return true;
}

double TermCounter::share_done() const {
  double done = complete() ? 1 : 1 + pending_.back().share * (share_of_pass_ + share_in_stage_);
  for (const PassSubtree& subtree : pending_) done -= subtree.share;
  return as_share(done);
}

}  // namespace ktour::frontier
