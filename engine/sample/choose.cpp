#include "sample/choose.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <cmath>

#include "sample/conventions.hpp"
#include "sample/degree_table.hpp"
#include "sample/pairing_table.hpp"
#include "sample/search_table.hpp"

namespace ktour::sampling {
namespace {

// Each limit stands beside what reaching it costs on one core.
constexpr double kMostTableBytes = 0x1p38;
constexpr double kFewestNodes = 0x1p14, kNodesForClues = 0x1p22, kMostNodes = 0x1p26;  // 5 ms, 1 s, 30 s
constexpr double kPatternsWorthANode = 64;
constexpr double kFewLinks = 0x1p24, kMostLinks = 3e8;  // 1 s, 30 s
constexpr double kMostPatternsIfNarrow = 1e5;           // at one cut; more have too many pairings
constexpr std::uint64_t kFewAttempts = 1 << 10, kManyAttempts = 1 << 18, kMostAttempts = 1 << 20;  // 5 ms, 1 s, 5 s
constexpr std::uint64_t kEnoughHits = 16, kFewestHits = 2;

// Counts how often a source's attempts succeed.
class Trial {
 public:
  Trial(const Problem& problem, const Source& source, const Control& control)
      : problem_(problem), source_(source), control_(control) {}

  // Each goes on until it is true, or there were `most_attempts` in all.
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
      tbb::parallel_for(attempts_, until, kBatch, [&](std::uint64_t first) { run_batch(first); });
      attempts_ = until;
    }
    return hits >= wanted;
  }

  void run_batch(std::uint64_t first) {
    control_.throw_if_stopped();
    std::vector<Attempt> attempts;
    for (std::uint64_t i = first; i < first + kBatch; ++i) attempts.push_back({Random(kSeed, i), {}});
    source_.table->attempt(attempts);
    for (Attempt& attempt : attempts) {
      if (!attempt.tour.empty()) ++whole_;
      if (source_.accept(problem_, attempt)) ++tours_;
    }
  }

  const Problem& problem_;
  const Source& source_;
  const Control& control_;
  std::uint64_t attempts_ = 0;
  std::atomic<std::uint64_t> whole_ = 0, tours_ = 0;  // single paths or cycles; those of them that are accepted
};

bool is_narrow(const Degrees& degrees) {
  return std::ranges::all_of(degrees.cuts, [](const Cut& cut) { return cut.patterns() <= kMostPatternsIfNarrow; });
}

// The search comes first, with a budget that is small beside what the other tables would cost, if they serve at all.
double first_search_budget(const Problem& problem, const Degrees& degrees) {
  if (problem.strict_warnsdorff) return kMostNodes;
  const double fewest = problem.has_inner_clues() ? kNodesForClues : kFewestNodes;
  return std::clamp(degrees.patterns() / kPatternsWorthANode, fewest, kMostNodes);
}

// Tries the methods from the cheap to the costly, each within a budget, and keeps the last table that it has built.
class Chooser {
 public:
  Chooser(const Problem& problem, std::optional<Method> only, const Control& control)
      : problem_(problem), only_(only), control_(control) {}

  Source choose() {
    if (problem_.length() == 1 && try_search(kFewestNodes)) return finish();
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
  bool may_use(Method method) const { return only_.value_or(method) == method; }
  Allowance allowance() const { return {control_, source_.table ? source_.table->bytes() : 0}; }

  // False if there is no table to adopt.
  bool adopt(Method method, std::unique_ptr<const Table> table) {
    if (!table) return false;
    has_no_tour_ = std::isinf(table->log2_tickets());
    source_ = {method, std::move(table)};
    trial_.reset();
    if (!has_no_tour_) trial_.emplace(problem_, source_, control_);
    return true;
  }

  bool try_search(double most_nodes) {
    return (may_use(Method::search) || problem_.length() == 1) &&
           adopt(Method::search, search_table(problem_, most_nodes, allowance()));
  }

  // Pairings are worth the more effort, the rarer it is that a cover is a single path or cycle.
  void try_sweeps(const Sweep& sweep, const Degrees& degrees) {
    if (may_use(Method::degrees)) adopt(Method::degrees, std::make_unique<DegreeTable>(sweep, degrees, allowance()));
    if (has_no_tour_ || !may_use(Method::pairings) || !is_narrow(degrees)) return;
    for (const auto& [attempts, links] : {std::pair{kFewAttempts, kFewLinks}, std::pair{kManyAttempts, kMostLinks}}) {
      if (trial_ && trial_->gives_whole(kEnoughHits, attempts)) return;
      if (adopt(Method::pairings, pairing_table(sweep, degrees, links, allowance()))) return;
    }
  }

  Source finish() {
    if (!trial_) return {};
    source_.attempts_per_tour = trial_->attempts_per_tour();
    return std::move(source_);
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
  const std::optional<Method> only_;
  const Control& control_;
  Source source_;
  std::optional<Trial> trial_;  // of source_, if it has a walk
  bool has_no_tour_ = false;
};

}  // namespace

bool Source::accept(const Problem& problem, Attempt& attempt) const {
  if (attempt.tour.empty()) return false;
  return (method == Method::search || orient(problem, attempt.tour, attempt.random)) && settle(problem, attempt.tour);
}

Source choose_source(const Problem& problem, std::optional<Method> only, const Control& control) {
  return Chooser(problem, only, control).choose();
}

}  // namespace ktour::sampling
