#include "check/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ktour {
namespace {

void keep_first(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, &Finding::place);
  findings.resize(std::min(findings.size(), AuditCounts::kMostListed));
}

}  // namespace

Audit::Audit(Problem problem, RepeatCheck repeats, std::uint64_t memory)
    : verifier_(std::move(problem)),
      most_seen_(KeySet::capacity(TourKey::words(verifier_.problem()), memory)),
      accumulators_(std::ref(*this)) {
  const std::size_t words = TourKey::words(verifier_.problem());
  if (repeats == RepeatCheck::at_end) finder_.emplace(words, memory);
  if (repeats == RepeatCheck::at_once) seen_ = KeySet();
}

Finding Audit::ThreadAccumulator::note(Finding finding) {
  ++(finding.original ? counts_.repeats : counts_.wrong);
  std::vector<Finding>& findings = counts_.findings;
  if (findings.size() < AuditCounts::kMostListed || finding.place < findings.back().place) {
    findings.push_back(finding);
    keep_first(findings);
  }
  return finding;
}

std::optional<Finding> Audit::ThreadAccumulator::add(const ReadTour& tour, std::uint64_t number) {
  const Verifier& verifier = audit_.verifier_;
  const TourPlace place{number, tour.line()};
  ++counts_.tours;
  if (auto fault = verifier.check_read(tour)) return note({place, std::move(*fault)});
  counts_.closed += verifier.is_closed(tour.squares) ? 1 : 0;
  if (!audit_.finder_ && !audit_.seen_) return std::nullopt;

  if (!key_) key_.emplace(verifier.problem());
  const KeyWords key = key_->of(tour.squares);
  if (audit_.finder_) {
    audit_.finder_->add(buffers_, key, place);
    return std::nullopt;
  }
  KeySet& seen = *audit_.seen_;
  const std::size_t known = seen.size(), found = seen.insert(key, hash_of(key), place);
  if (found < known) return note({.place = place, .original = seen.place_of(found)});
  if (known < audit_.most_seen_) return std::nullopt;
  throw ResourceError(
      fmt::format("a verdict for each tour needs all earlier ones in memory, and {} fill the cap; raise ‹memory›, give "
                  "‹allow-repeats›, or leave out ‹each›",
                  counted(known, "tour")));
}

AuditCounts Audit::finish(const Control& control) {
  AuditCounts all;
  for (ThreadAccumulator& accumulator : accumulators_) {
    if (finder_) finder_->flush(accumulator.buffers_);
    const AuditCounts& counts = accumulator.counts_;
    all.tours += counts.tours;
    all.wrong += counts.wrong;
    all.repeats += counts.repeats;
    all.closed += counts.closed;
    all.findings.insert(all.findings.end(), counts.findings.begin(), counts.findings.end());
  }
  accumulators_.clear();
  if (finder_ && all.tours > 1) {
    const Repeats repeats = finder_->find(AuditCounts::kMostListed, control);
    all.repeats = repeats.count;
    for (const Repeat& repeat : repeats.first)
      all.findings.push_back({.place = repeat.place, .original = repeat.original});
  }
  keep_first(all.findings);
  return all;
}

}  // namespace ktour
