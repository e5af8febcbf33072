// Verifying tours that come one after another, from a file or from memory. Run folders are in verify_run.cpp.
#include "jobs/verify.hpp"

#include "jobs/verify_session.hpp"

namespace ktour {
namespace {

// Reads a tour, and returns its board; null at the end.
using NextTour = std::function<const Board*(ReadTour&)>;

VerifyResult verify_stream(const Board& first_board, const NextTour& next, std::string_view line_noun,
                           const VerifyRequest& request, const Control& control) {
  constexpr std::uint64_t kToursBetweenReports = 1 << 14;
  const auto locate = [&](std::uint64_t) { return VerifySession::TourOrigin{"", line_noun}; };
  VerifySession session(request, request.allow_repeats, locate, control);
  Audit* audit = &session.audit_for(first_board);
  Audit::ThreadAccumulator* accumulator = &audit->accumulator();
  std::optional<TourVerdict> first;
  ReadTour tour;
  for (std::uint64_t number = 1; const Board* const board = next(tour); ++number) {
    if (*board != audit->verifier().problem().board) {
      audit = &session.audit_for(*board);
      accumulator = &audit->accumulator();
    }
    const auto finding = accumulator->add(tour, number);
    if (request.on_each && !request.on_each(session.verdict_on(*audit, tour, number, finding))) break;
    if (number == 1) first = session.verdict_on(*audit, tour, number, finding);
    if (number % kToursBetweenReports != 0) continue;
    control.throw_if_stopped();
    control.report({.tours = number, .phase = "checking"});
  }
  VerifyResult result = session.finish();
  if (result.tours == 1) result.only_tour = std::move(first);
  return result;
}

// Calls `read`, and puts the file's name before the message of an InputError.
template <class Read>
auto blaming_file(const std::filesystem::path& path, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name_of_input(path), marked_text(error)));
  }
}

}  // namespace

VerifyResult verify_file(const std::filesystem::path& path, const VerifyRequest& request, const Control& control) {
  ReadOptions options{.format = request.format};
  if (request.board) options.board = request.board->board;
  // A mistake in the conditions is named before the input is waited for.
  if (request.board && request.constrain) request.constrain(*request.board);
  ByteSource source = file_source(path, control);
  TourReader reader = blaming_file(path, [&] { return TourReader(std::move(source), options, control); });
  const auto next = [&](ReadTour& tour) {
    return blaming_file(path, [&] { return reader.next(tour); }) ? &reader.reading().board : nullptr;
  };
  VerifyResult result = on_affordable_threads(
      control, [&] { return verify_stream(reader.reading().board, next, reader.line_noun(), request, control); });
  result.reading = "read as " + reader.description();
  return result;
}

VerifyResult verify_path(const std::filesystem::path& path, const VerifyRequest& request, const Control& control) {
  std::error_code error;
  if (path == "-" || !std::filesystem::is_directory(path, error)) return verify_file(path, request, control);
  return on_affordable_threads(control, [&] { return verify_run(path, request, control); });
}

VerifyResult verify_tours(const std::function<bool(Tour&)>& next, const VerifyRequest& request,
                          const Control& control) {
  const Board board = request.board ? request.board->board : Board();
  std::uint64_t row = 0;
  const auto next_row = [&](ReadTour& tour) {
    tour.restart(++row);
    return next(tour.squares) ? &board : nullptr;
  };
  return on_affordable_threads(control, [&] { return verify_stream(board, next_row, "row", request, control); });
}

}  // namespace ktour
