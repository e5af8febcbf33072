// Verifying: whether the tours of a file, a run's folder or an array are legal, fit the problem and are distinct.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "board/board.hpp"
#include "check/properties.hpp"
#include "import/import.hpp"
#include "jobs/job.hpp"

namespace ktour {

struct TourVerdict {
  std::uint64_t number = 0;  // from 1
  std::string file;          // one of several files, or the shard within a run's folder
  std::uint64_t line = 0;    // of the tour, or of its fault
  std::string place;         // both in words: "line 3", "row 7 of tours-00000001.npy"
  std::shared_ptr<const Problem> problem;

  Tour squares;  // of a wrong tour, those before its fault; empty in VerifyResult::faults
  bool closed = false;

  std::string reason;                    // why it is not valid; empty if it is
  std::optional<std::uint64_t> repeats;  // the number of the earlier tour, if that is the reason
  int step = 0;                          // else the first that is wrong or missing, from 0
  std::vector<Square> marked;            // the squares that the reason names
  bool marks_move = false;               // the fault is the move between the two of them

  bool valid() const { return reason.empty(); }
};

struct VerifyRequest {
  // The board, with a map's clues. Without it, the input shows the board.
  std::optional<Problem> board;
  // Of a board that the input shows.
  Piece piece = {};
  Wrap wrap = Wrap::none;
  // Adds the caller's conditions (a start, closed, ...) once the board is known. A run's own conditions stay.
  std::function<Problem(Problem)> constrain;
  InputFormat format = InputFormat::automatic;
  bool allow_repeats = false;
  // These three are for a run's folder.
  bool shards_moved = false;
  bool only_checksums = false;
  std::optional<SliceChoice> slice;
  // Gets every tour in order, on one thread. Returning false ends the check there.
  std::function<bool(const TourVerdict&)> on_each;
  // Gets every tour's number and properties in order, on one thread. A wrong tour has none.
  std::function<void(std::uint64_t, const std::optional<TourProperties>&)> on_properties;
};

struct VerifyResult {
  std::vector<Problem> problems;  // what the tours were held to: one for each board among them
  std::uint64_t tours = 0, wrong = 0, repeats = 0;
  std::uint64_t closed = 0;  // among those that are not wrong
  bool repeats_allowed = false;
  bool is_complete = true;               // else it is a run with work left, whose finished shards were checked
  std::vector<TourVerdict> faults;       // the first ten
  std::optional<TourVerdict> only_tour;  // if a file holds just one
  std::string reading;                   // "read as a list of squares; 2 lines of other text passed over"
  std::vector<std::string> damage;       // what is proved wrong with a run's folder
  std::uint64_t shards = 0;              // of a run, that were checked
  std::string unchecked;  // what the request has left out: "the other slices, and repeats between slices"

  std::uint64_t valid_tours() const { return tours - wrong - repeats; }
  bool valid() const { return wrong + repeats == 0 && damage.empty(); }
};

// Wrong tours and damaged shards are results. InputError means that the input holds no tour or can be read in two
// ways; ResourceError, that it could not be read or that memory ran out. `reading` and `damage` have marked options.

// One run's folder, or files whose tours are one list.
VerifyResult verify_paths(std::span<const std::filesystem::path> paths, const VerifyRequest& request,
                          const Control& control);

// "-" is standard input. `opened` has the file's bytes, if it is open already.
VerifyResult verify_file(const std::filesystem::path& path, const VerifyRequest& request, const Control& control,
                         const ByteSource& opened = {});

// `next` puts the square indexes of a tour into its argument, or returns false at the end. The request must give
// the board.
VerifyResult verify_tours(const std::function<bool(Tour&)>& next, const VerifyRequest& request, const Control& control);

}  // namespace ktour
