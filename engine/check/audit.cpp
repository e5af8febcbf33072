#include "check/audit.hpp"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "check/repeats.hpp"
#include "check/tour_key.hpp"

namespace ktour {
namespace {

// What is left of the cap after the program itself and each thread's reader.
std::uint64_t memory_for_keys(const Control& control) {
  constexpr std::uint64_t kMegabyte = 1 << 20;
  const std::uint64_t others =
      (12 + 4 * static_cast<std::uint64_t>(tbb::this_task_arena::max_concurrency())) * kMegabyte;
  return std::max(control.memory - std::min(control.memory, others), kMegabyte);
}

void keep_first(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, &Finding::place);
  findings.resize(std::min(findings.size(), Tally::kMostListed));
}

}  // namespace

struct Audit::Shared {
  Control control;
  std::optional<RepeatFinder> finder;
  std::optional<KeySet> seen;
  std::size_t most_seen = 0;
  tbb::enumerable_thread_specific<std::unique_ptr<Clerk>> clerks;
};

struct Audit::Clerk::Desk {
  Tally tally;
  std::optional<TourKey> key;  // made with the first valid tour, since a wrong one may claim a huge board
  std::optional<RepeatFinder::Inlet> inlet;
};

Audit::Audit(Problem problem, RepeatCheck repeats, const Control& control)
    : verifier_(std::move(problem)), shared_(std::make_unique<Shared>()) {
  const std::size_t words = TourKey::words(verifier_.problem());
  shared_->control = control;
  if (repeats == RepeatCheck::at_end) shared_->finder.emplace(words, memory_for_keys(control));
  if (repeats == RepeatCheck::at_once) shared_->seen.emplace(words, 0);
  shared_->most_seen = KeySet::capacity(words, memory_for_keys(control));
}

Audit::~Audit() = default;

Audit::Clerk& Audit::clerk() {
  std::unique_ptr<Clerk>& own = shared_->clerks.local();
  if (!own) own = std::make_unique<Clerk>(*this);
  return *own;
}

Audit::Clerk::Clerk(Audit& audit) : audit_(audit), desk_(std::make_unique<Desk>()) {
  if (auto& finder = audit.shared_->finder) desk_->inlet.emplace(*finder);
}

Audit::Clerk::~Clerk() = default;

std::optional<Finding> Audit::Clerk::add(const ReadTour& tour, std::uint64_t number) {
  const Verifier& verifier = audit_.verifier_;
  Shared& shared = *audit_.shared_;
  Desk& desk = *desk_;
  const TourPlace place{number, tour.line()};
  const auto noted = [&](Finding finding) {
    std::vector<Finding>& findings = desk.tally.findings;
    if (findings.size() < Tally::kMostListed || place < findings.back().place) {
      findings.push_back(finding);
      keep_first(findings);
    }
    return finding;
  };

  ++desk.tally.tours;
  if (auto fault = verifier.check_read(tour)) {
    ++desk.tally.wrong;
    return noted({place, std::move(*fault)});
  }
  desk.tally.closed += verifier.is_closed(tour.squares) ? 1 : 0;
  if (!desk.inlet && !shared.seen) return std::nullopt;

  if (!desk.key) desk.key.emplace(verifier.problem());
  const KeyWords key = desk.key->of(tour.squares);
  if (desk.inlet) desk.inlet->add(key, place);
  if (!shared.seen) return std::nullopt;
  const std::size_t known = shared.seen->size();
  if (const std::size_t found = shared.seen->insert(key, hash_of(key), place); found < known) {
    ++desk.tally.repeats;
    return noted({.place = place, .original = shared.seen->place_of(found)});
  }
  if (known < shared.most_seen) return std::nullopt;
  throw ResourceError(
      fmt::format("a verdict for each tour needs all earlier ones in memory, and {} fill the cap; raise --memory, give "
                  "--allow-repeats, or leave out --each",
                  counted(known, "tour")));
}

Tally Audit::finish() {
  Tally all;
  for (const std::unique_ptr<Clerk>& clerk : shared_->clerks) {
    Clerk::Desk& desk = *clerk->desk_;
    if (desk.inlet) desk.inlet->flush();
    all.tours += desk.tally.tours;
    all.wrong += desk.tally.wrong;
    all.repeats += desk.tally.repeats;
    all.closed += desk.tally.closed;
    all.findings.insert(all.findings.end(), desk.tally.findings.begin(), desk.tally.findings.end());
  }
  shared_->clerks.clear();
  if (const auto& finder = shared_->finder; finder && all.tours > 1) {
    const Repeats repeats = finder->find(Tally::kMostListed, shared_->control);
    all.repeats = repeats.count;
    for (const Repeat& repeat : repeats.first)
      all.findings.push_back({.place = repeat.place, .original = repeat.original});
  }
  keep_first(all.findings);
  return all;
}

}  // namespace ktour
