#include "sample/choose_table.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <cmath>

#include "base/headroom.hpp"
#include "graph/conventions.hpp"
#include "sample/degree_table.hpp"
#include "sample/pairing_table.hpp"
#include "sample/search_table.hpp"

namespace ktour::sampling {
namespace {

// Budgets. Beside each is about how long it takes to use it up on one core.
constexpr double kMostTableBytes = 0x1p38, kBytesForDrawing = 4 << 20;
constexpr double kFewestNodes = 0x1p14, kNodesForClues = 0x1p22, kMostNodes = 0x1p26;  // 5 ms, 1 s, 30 s
constexpr double kPatternsWorthANode = 64;
constexpr double kFewLinks = 0x1p24, kMostLinks = 3e8;  // 1 s, 30 s
constexpr double kMostPatternsIfNarrow = 1e5;           // at one cut; more have too many pairings
constexpr std::uint64_t kFewAttempts = 1 << 10, kManyAttempts = 1 << 18, kMostAttempts = 1 << 20;  // 5 ms, 1 s, 5 s
constexpr std::uint64_t kEnoughHits = 16, kFewestHits = 2;

// Counts how often a table's attempts succeed.
class AcceptanceTrial {
 public:
  AcceptanceTrial(const Problem& problem, const ChosenTable& chosen, const Control& control)
      : problem_(problem), chosen_(chosen), control_(control) {}

  // These make attempts until `hits` have succeeded or `most_attempts` are made, and return whether enough succeeded.
  // For the first, any single path or cycle is a success; for the second, only a tour of the problem.
  bool gives_whole(std::uint64_t hits, std::uint64_t most_attempts) { return run(whole_, hits, most_attempts); }
  bool gives_tours(std::uint64_t hits, std::uint64_t most_attempts) { return run(tours_, hits, most_attempts); }

  double attempts_per_tour() {
    gives_tours(kEnoughHits, kManyAttempts);
    return static_cast<double>(attempts_) / std::max(1.0, static_cast<double>(tours_));
  }

 private:
  static constexpr std::uint64_t kBatch = 256, kSeed = 0x7472'6961'6C73;

  bool run(const std::atomic<std::uint64_t>& hits, std::uint64_t wanted, std::uint64_t most_attempts) {
    while (hits < wanted && attempts_ < most_attempts) {
      control_.report({{}, {}, "trying the table"});
      const std::uint64_t until = std::max(kBatch, 2 * attempts_);
      std::atomic<std::uint64_t> next = attempts_;
      tbb::parallel_for(0, threads_, [&](int /*thread*/) {
        for (std::uint64_t first = 0; (first = next.fetch_add(kBatch)) < until;) run_batch(first);
      });
      attempts_ = until;
    }
    return hits >= wanted;
  }

  void run_batch(std::uint64_t first) {
    control_.throw_if_stopped();
    std::vector<Attempt> attempts;
    for (std::uint64_t i = first; i < first + kBatch; ++i) attempts.push_back({Random(kSeed, i), {}});
    chosen_.attempt(attempts);
    for (Attempt& attempt : attempts) {
      if (!attempt.tour.empty()) ++whole_;
      if (chosen_.accept(problem_, attempt)) ++tours_;
    }
  }

  const Problem& problem_;
  const ChosenTable& chosen_;
  const Control& control_;
  const int threads_ = threads_within(spare_bytes(control_), Attempt::bytes(problem_.length()) * kBatch);
  std::uint64_t attempts_ = 0;
  std::atomic<std::uint64_t> whole_ = 0, tours_ = 0;  // single paths or cycles; those of them that are accepted
};

bool is_narrow(const DegreeCounters& degrees) {
  return std::ranges::all_of(degrees.cuts, [](const SweepCut& cut) { return cut.patterns() <= kMostPatternsIfNarrow; });
}

// The nodes that the search table gets before the others are tried. If those can serve, it is small beside their cost.
double first_search_budget(const Problem& problem, const DegreeCounters& degrees) {
  if (problem.strict_warnsdorff) return kMostNodes;
  const double fewest = problem.has_inner_clues() ? kNodesForClues : kFewestNodes;
  return std::clamp(degrees.patterns() / kPatternsWorthANode, fewest, kMostNodes);
}

// Tries the kinds of table from cheap to costly, each within a budget, and keeps the last one that it has built.
class TableSelector {
 public:
  TableSelector(const Problem& problem, std::optional<TableKind> only, const Control& control)
      : problem_(problem), only_(only), control_(control) {}

  ChosenTable choose() {
    if (problem_.length() == 1 && try_search(kFewestNodes)) return finish();
    if (const auto reason = why_no_sweep(problem_.board)) {
      if (try_search(kMostNodes)) return finish();
      refuse(fmt::format("exact sampling is out of reach here, since {}, and the search tree is too large for a table",
                         *reason));
    }
    const auto [sweep, degrees] = narrowest_sweep(problem_);
    if (!degrees.possible) return {};
    const double nodes = first_search_budget(problem_, degrees);
    if (try_search(nodes)) return finish();

    if (!problem_.strict_warnsdorff && DegreeTable::bytes_for(degrees) <= kMostTableBytes) {
      try_sweeps(sweep, degrees);
      if (trial_ && trial_->gives_tours(kEnoughHits, kManyAttempts)) return finish();
    }
    if (has_no_tour_ || (nodes < kMostNodes && try_search(kMostNodes))) return finish();
    if (trial_ && trial_->gives_tours(kFewestHits, kMostAttempts)) return finish();
    refuse(why_out_of_reach());
  }

 private:
  bool may_use(TableKind kind) const { return only_.value_or(kind) == kind; }
  MemoryAllowance allowance() const { return {control_, spare_ - (chosen_.table ? chosen_.table->bytes() : 0)}; }

  // False if there is no table to adopt.
  bool adopt(TableKind kind, std::unique_ptr<const SamplingTable> table) {
    if (!table) return false;
    has_no_tour_ = std::isinf(table->log2_tickets());
    chosen_ = {kind, std::move(table)};
    if (problem_.classes) chosen_.balance.emplace(problem_);
    trial_.reset();
    if (!has_no_tour_) trial_.emplace(problem_, chosen_, control_);
    return true;
  }

  bool try_search(double most_nodes) {
    return (may_use(TableKind::search) || problem_.length() == 1) &&
           adopt(TableKind::search, search_table(problem_, most_nodes, allowance()));
  }

  // The more rarely a 2-factor is a single path or cycle, the more effort the pairing table is worth.
  void try_sweeps(const ColourSweep& sweep, const DegreeCounters& degrees) {
    if (may_use(TableKind::degrees))
      adopt(TableKind::degrees, std::make_unique<DegreeTable>(sweep, degrees, allowance()));
    if (has_no_tour_ || !may_use(TableKind::pairings) || !is_narrow(degrees)) return;
    for (const auto& [attempts, links] : {std::pair{kFewAttempts, kFewLinks}, std::pair{kManyAttempts, kMostLinks}}) {
      if (trial_ && trial_->gives_whole(kEnoughHits, attempts)) return;
      if (adopt(TableKind::pairings, pairing_table(sweep, degrees, links, allowance()))) return;
    }
  }

  ChosenTable finish() {
    if (!trial_) return {};
    chosen_.attempts_per_tour = trial_->attempts_per_tour();
    return std::move(chosen_);
  }

  std::string why_out_of_reach() {
    const char* reason = "the board is too wide for a table that any machine's memory would hold";
    if (problem_.strict_warnsdorff) {
      reason = "tours that follow Warnsdorff's rule must be counted one by one, and these are too many";
    } else if (trial_ && trial_->gives_whole(kEnoughHits, kMostAttempts)) {
      reason = "the clues are too many to be met by chance, and too few for a search to count the tours";
    } else if (trial_) {
      reason = "the board is too long for its width: next to every draw falls apart into several cycles";
    }
    return fmt::format("exact sampling is out of reach here, since {}", reason);
  }

  const Problem& problem_;
  const std::optional<TableKind> only_;
  const Control& control_;
  const double spare_ = spare_bytes(control_) - kBytesForDrawing;
  ChosenTable chosen_;
  std::optional<AcceptanceTrial> trial_;  // of chosen_, if that has any tour
  bool has_no_tour_ = false;
};

}  // namespace

void ChosenTable::attempt(std::span<Attempt> attempts) const {
  if (balance) std::ranges::for_each(attempts, [&](Attempt& attempt) { balance->prepare(attempt); });
  table->attempt(attempts);
}

bool ChosenTable::accept(const Problem& problem, Attempt& attempt) const {
  if (attempt.tour.empty() || (balance && !balance->has_enough_symmetries(problem, attempt))) return false;
  if (kind != TableKind::search && !orient(problem, attempt.tour, attempt.random)) return false;
  take_canonical_form(problem, attempt.tour);
  return true;
}

double likely_table_bytes(const Problem& problem) {
  if (problem.length() == 1 || problem.strict_warnsdorff || problem.has_inner_clues() || find_obstacle(problem))
    return 0;
  if (why_no_sweep(problem.board)) return 0;
  const DegreeCounters degrees = narrowest_sweep(problem).degrees;
  const double bytes = degrees.possible ? DegreeTable::bytes_for(degrees) : 0;
  return bytes <= kMostTableBytes ? bytes : 0;
}

ChosenTable choose_table(const Problem& problem, std::optional<TableKind> only, const Control& control) {
  return TableSelector(problem, only, control).choose();
}

}  // namespace ktour::sampling
