#include "jobs/verify_session.hpp"

#include <tbb/task_arena.h>

#include <algorithm>

namespace ktour {
namespace {

constexpr std::uint64_t kMegabyte = 1 << 20, kProgramBytes = 12 * kMegabyte, kReaderBytes = 4 * kMegabyte;

std::uint64_t cap_less(const Control& control, std::uint64_t bytes) {
  return control.memory - std::min(control.memory, bytes);
}

}  // namespace

VerifyResult on_affordable_threads(const Control& control, const std::function<VerifyResult()>& job) {
  // The readers get a quarter of the memory at most. With less for keys, the search for repeats needs many passes.
  // A reader may have its shard open twice.
  const std::uint64_t threads = pool_threads();
  const std::uint64_t affordable =
      std::min({cap_less(control, kProgramBytes) / (4 * kReaderBytes), available_descriptors() / 2, threads});
  return affordable == threads ? job() : tbb::task_arena(std::max(static_cast<int>(affordable), 1)).execute(job);
}

VerifySession::VerifySession(const VerifyRequest& request, bool allow_repeats, Locate locate, const Control& control)
    : request_(request), allow_repeats_(allow_repeats), locate_(std::move(locate)), control_(control) {}

Audit& VerifySession::audit_for(const Board& board) {
  for (Audit& audit : audits_) {
    if (audit.verifier().problem().board == board) return audit;
  }
  const Problem problem = request_.board.value_or(Problem{board});
  return begin_audit(request_.constrain ? request_.constrain(problem) : problem);
}

Audit& VerifySession::begin_audit(Problem problem, bool can_read_again) {
  if (request_.on_properties && problem.board.is_graph())
    throw InputError("‹properties› are those of lines on a board, so a ‹graph› has none");
  const RepeatCheck repeats = allow_repeats_                    ? RepeatCheck::none
                              : request_.on_each                ? RepeatCheck::at_once
                              : can_read_again && !is_watched() ? RepeatCheck::screened
                                                                : RepeatCheck::at_end;
  // The first board gets three quarters of the memory, and each later one half of what is left.
  const std::uint64_t room = cap_less(control_, kProgramBytes + kReaderBytes * pool_threads()) / 4;
  const std::uint64_t memory = audits_.empty() ? 3 * room : room >> std::min<std::size_t>(audits_.size(), 63);
  return audits_.emplace_back(std::move(problem), repeats, std::max(memory, kMegabyte));
}

std::string VerifySession::place_in_words(TourPlace place) const {
  const TourOrigin origin = locate_(place.number);
  std::string words = fmt::format("{} {}", origin.line_noun, place.line);
  if (!origin.array.empty()) words += fmt::format(" of the array {}", quote(origin.array));
  return origin.file.empty() ? words : fmt::format("{} of {}", words, shell_word(origin.file));
}

TourVerdict VerifySession::verdict_at(const Audit& audit, TourPlace place, const Finding* finding) const {
  if (finding != nullptr && !finding->original) place.line = finding->fault.line;
  TourVerdict verdict{place.number, locate_(place.number).file, place.line, place_in_words(place),
                      audit.verifier().shared_problem()};
  if (finding == nullptr) return verdict;
  if (const auto& original = finding->original) {
    verdict.repeats = original->number;
    verdict.reason =
        fmt::format("the tour on {} repeats the one on {} (tour {}{})", verdict.place, place_in_words(*original),
                    original->number, verdict.problem->ignores_direction() ? ", or a form of it" : "");
  } else {
    verdict.reason = finding->fault.why;
    verdict.step = finding->fault.step;
    verdict.marked = finding->fault.squares;
    verdict.marks_move = finding->fault.is_move;
  }
  return verdict;
}

TourVerdict VerifySession::verdict_on(const Audit& audit, const ReadTour& tour, std::uint64_t number,
                                      const std::optional<Finding>& finding) const {
  TourVerdict verdict = verdict_at(audit, {number, tour.line()}, finding ? &*finding : nullptr);
  const bool is_wrong = finding && !finding->original;
  verdict.squares.assign(tour.squares.begin(), is_wrong ? tour.squares.begin() + verdict.step : tour.squares.end());
  verdict.closed = !is_wrong && audit.verifier().is_closed(tour.squares);
  return verdict;
}

bool VerifySession::show(const Audit& audit, const ReadTour& tour, std::uint64_t number,
                         const std::optional<Finding>& finding) const {
  const bool goes_on = !request_.on_each || request_.on_each(verdict_on(audit, tour, number, finding));
  if (!request_.on_properties) return goes_on;
  const Verifier& verifier = audit.verifier();
  std::optional<TourProperties> properties;
  if (!finding || finding->original)
    properties = properties_of(verifier.problem().board, tour.squares, verifier.is_closed(tour.squares));
  request_.on_properties(number, properties);
  return goes_on;
}

VerifyResult VerifySession::finish() {
  VerifyResult result{.repeats_allowed = allow_repeats_};
  for (Audit& audit : audits_) {
    const AuditCounts counts = audit.finish(control_);
    result.problems.push_back(audit.verifier().problem());
    result.tours += counts.tours;
    result.wrong += counts.wrong;
    result.repeats += counts.repeats;
    result.closed += counts.closed;
    for (const Finding& finding : counts.findings) result.faults.push_back(verdict_at(audit, finding.place, &finding));
  }
  std::ranges::sort(result.faults, {}, &TourVerdict::number);
  result.faults.resize(std::min(result.faults.size(), AuditCounts::kMostListed));
  return result;
}

}  // namespace ktour
