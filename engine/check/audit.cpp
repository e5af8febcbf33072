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

Audit::Audit(Problem problem, RepeatCheck repeats, std::uint64_t memory, Isa isa)
    : verifier_(std::move(problem), isa),
      memory_(memory),
      most_seen_(KeySet::capacity(TourKey::words(verifier_.problem()), memory)),
      accumulators_(std::ref(*this)) {
  if (repeats == RepeatCheck::at_end) finder_.emplace(TourKey::words(verifier_.problem()), memory);
  if (repeats == RepeatCheck::screened) screen_.emplace(memory);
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

KeyWords Audit::ThreadAccumulator::key_of(const ReadTour& tour) {
  if (!key_) key_.emplace(audit_.verifier_.problem());
  return key_->of(tour.squares);
}

std::optional<Finding> Audit::ThreadAccumulator::add(const ReadTour& tour, std::uint64_t number) {
  const Verifier& verifier = audit_.verifier_;
  const TourPlace place{number, tour.line()};
  ++counts_.tours;
  const std::uint64_t quick_hash = verifier.quick_hash(tour);
  if (quick_hash == 0) {
    if (auto fault = verifier.check_read(tour)) return note({place, std::move(*fault)});
  }
  counts_.closed += verifier.is_closed(tour.squares) ? 1 : 0;
  const std::uint64_t hash = quick_hash != 0 || !audit_.screen_ ? quick_hash : hash_of(key_of(tour)) | 1;
  return needs_key(hash) ? add_key(tour, place) : std::nullopt;
}

// Gives a valid tour's hash to the screen, and says whether the tour must be compared whole.
inline bool Audit::ThreadAccumulator::needs_key(std::uint64_t hash) {
  if (!audit_.screen_) return audit_.finder_ || audit_.seen_;
  audit_.screen_->add(hashes_, hash);
  return audit_.finder_ && audit_.screen_->suspects(hash);
}

std::optional<Finding> Audit::ThreadAccumulator::add_key(const ReadTour& tour, TourPlace place) {
  const KeyWords key = key_of(tour);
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

void Audit::ThreadAccumulator::add_rows(const ByteRows& rows, std::uint64_t first_number) {
  const PathHashes paths = audit_.verifier_.quick_hashes(rows);
  for (std::size_t i = 0; i < rows.count; ++i) {
    if (paths[i].hash == 0) {
      add(rows.copy(i, row_), first_number + i);
      continue;
    }
    ++counts_.tours;
    counts_.closed += paths[i].is_closed ? 1 : 0;
    if (needs_key(paths[i].hash)) add_key(rows.copy(i, row_), {first_number + i, rows.first_line + i});
  }
}

std::uint64_t Audit::ThreadAccumulator::add_in_bulk(TourReader& reader, std::uint64_t number, std::uint64_t last) {
  const std::uint64_t before = number;
  for (ByteRows rows; audit_.verifier_.checks_in_bulk() && (rows = reader.next_rows(last - number)).count > 0;
       number += rows.count)
    add_rows(rows, number + 1);
  return number - before;
}

bool Audit::needs_another_pass(const Control& control) {
  if (!screen_ || screen_->is_done()) return false;
  for (ThreadAccumulator& accumulator : accumulators_) screen_->flush(accumulator.hashes_);
  screen_->end_round(control);
  if (screen_->is_done() && !screen_->has_suspects()) return false;
  accumulators_.clear();
  if (screen_->is_done()) finder_.emplace(TourKey::words(verifier_.problem()), memory_);
  return true;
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
