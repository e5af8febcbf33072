// Verifying tours that come one after another, from files or from memory. Run folders are in verify_run.cpp.
#include "jobs/verify.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "jobs/verify_session.hpp"

namespace ktour {
namespace {

// Tours that are one list, wherever they come from.
class ListCheck {
 public:
  ListCheck(const VerifyRequest& request, const Control& control)
      : control_(control),
        session_(
            request, request.allow_repeats,
            [this](std::uint64_t tour) { return std::prev(origins_.upper_bound(tour))->second; }, control) {}

  // Says where the tours from now on stand.
  void enter(VerifySession::TourOrigin origin) { origins_[tours_ + 1] = std::move(origin); }

  void use_board(const Board& board) {
    if (audit_ != nullptr && board == audit_->verifier().problem().board) return;
    audit_ = &session_.audit_for(board);
    accumulator_ = &audit_->accumulator();
  }

  // Also adds what the tour's reader has ready in bulk. False if the request ends the check here.
  bool add(const ReadTour& tour, TourReader* reader = nullptr) {
    constexpr std::uint64_t kToursBetweenReports = 1 << 14;
    const auto finding = accumulator_->add(tour, ++tours_);
    if (tours_ == 1) first_ = session_.verdict_on(*audit_, tour, tours_, finding);
    if (reader != nullptr && !session_.is_watched()) tours_ += accumulator_->add_in_bulk(*reader, tours_);
    if (tours_ - reported_ >= kToursBetweenReports) {
      reported_ = tours_;
      control_.throw_if_stopped();
      control_.report({.tours = tours_, .phase = "checking"});
    }
    return !session_.is_watched() || session_.show(*audit_, tour, tours_, finding);
  }

  VerifyResult finish() {
    if (tours_ == 0) throw InputError("there is no tour to verify");
    VerifyResult result = session_.finish();
    if (result.tours == 1) result.only_tour = std::move(first_);
    return result;
  }

 private:
  const Control& control_;
  std::map<std::uint64_t, VerifySession::TourOrigin> origins_;  // by the number of their first tour
  VerifySession session_;
  Audit* audit_ = nullptr;
  Audit::ThreadAccumulator* accumulator_ = nullptr;
  std::uint64_t tours_ = 0, reported_ = 0;
  std::optional<TourVerdict> first_;
};

VerifyResult verify_files(std::span<const std::filesystem::path> paths, const VerifyRequest& request,
                          const Control& control, const ByteSource& opened = {}) {
  ReadOptions options{.format = request.format, .piece = request.piece, .wrap = request.wrap};
  if (request.board) options.board = request.board->board;
  // A mistake in the conditions is named before the input is waited for.
  if (request.board && request.constrain) request.constrain(*request.board);
  ListCheck check(request, control);
  std::vector<std::string> readings;
  bool goes_on = true;
  for (const std::filesystem::path& path : paths) {
    if (request.format == InputFormat::automatic && (path.extension() == ".raw" || path.stem().extension() == ".raw"))
      throw InputError(fmt::format("{}: raw bytes do not show what they are; give ‹input-format raw› and their ‹board›",
                                   name_of_input(path)));
    ByteSource source = opened ? opened : file_source(path, control);
    TourReader reader = blaming_input("", path, [&] { return TourReader(std::move(source), options, control); });
    std::optional<std::string> array;
    for (ReadTour tour; goes_on && blaming_input("", path, [&] { return reader.next(tour); });
         goes_on = check.add(tour, &reader)) {
      if (array != reader.array_name())
        check.enter({paths.size() > 1 ? path.string() : "", reader.line_noun(), array.emplace(reader.array_name())});
      check.use_board(reader.reading().board);
    }
    if (std::ranges::count(readings, reader.description()) == 0) readings.push_back(reader.description());
    if (!goes_on) break;
  }
  VerifyResult result = check.finish();
  result.reading = fmt::format("{}read as {}", paths.size() > 1 ? counted(paths.size(), "file") + " " : "",
                               fmt::join(readings, "; and as "));
  return result;
}

}  // namespace

VerifyResult verify_paths(std::span<const std::filesystem::path> paths, const VerifyRequest& request,
                          const Control& control) {
  if (paths.empty()) throw InputError("there is no file to verify");
  if (std::ranges::count(paths, "-") > 1) throw InputError("standard input can be read only once; give '-' once");
  const auto folder = std::ranges::find_if(paths, is_folder);
  if (folder != paths.end() && paths.size() > 1) {
    throw InputError(
        fmt::format("{} is a folder, and a run is checked on its own; to check its tours with others, give {}/tours-*",
                    name_of_input(*folder), shell_word((*folder / "").parent_path().string())));
  }
  if (folder == paths.end() && (request.slice || request.only_checksums))
    throw InputError(fmt::format("‹{}› is for a run's folder, not for files", request.slice ? "slice" : "checksums"));
  if (folder == paths.end() && request.shards_moved)
    control.say(Level::warning, "‹shards-moved› has no effect here: it is for a run's folder");
  return on_affordable_threads(control, [&] {
    return folder == paths.end() ? verify_files(paths, request, control) : verify_run(*folder, request, control);
  });
}

VerifyResult verify_file(const std::filesystem::path& path, const VerifyRequest& request, const Control& control,
                         const ByteSource& opened) {
  return on_affordable_threads(control, [&] { return verify_files({&path, 1}, request, control, opened); });
}

VerifyResult verify_tours(const std::function<bool(Tour&)>& next, const VerifyRequest& request,
                          const Control& control) {
  return on_affordable_threads(control, [&] {
    ListCheck check(request, control);
    check.enter({"", "row"});
    check.use_board(request.board.value().board);
    ReadTour tour;
    std::uint64_t row = 0;
    do tour.restart(++row);
    while (next(tour.squares) && check.add(tour));
    return check.finish();
  });
}

}  // namespace ktour
