#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "board/board.hpp"
#include "check/move_table.hpp"
#include "import/import.hpp"

namespace ktour {

struct Fault {
  std::string why;
  int step = 0;                 // the first that is wrong or missing, from 0
  std::vector<Square> squares;  // those that `why` names
  bool is_move = false;         // the fault is the move between the two of them
  std::uint64_t line = 0;       // where the tour was read from a text
};

// Says whether a sequence of squares is a tour that fits a problem. One object serves any number of threads.
class Verifier {
 public:
  explicit Verifier(Problem problem, Isa isa = active_isa());

  const Problem& problem() const { return problem_; }
  const std::shared_ptr<const Problem>& shared_problem() const { return shared_problem_; }

  // The first fault, if there is one. The sequence may hold any values.
  std::optional<Fault> check(std::span<const Square> tour) const;
  // The same, with what the reader found wrong.
  std::optional<Fault> check_read(const ReadTour& tour) const;

  // A hash of a valid tour, the same for all sequences that are that tour. It is 0 for a wrong tour, and for any tour
  // if the board is large or the problem has classes.
  std::uint64_t quick_hash(const ReadTour& tour) const;

  // Whether the board is small, and the problem has no condition but pins and closing.
  bool checks_in_bulk() const { return checks_in_bulk_; }
  // quick_hash for each row. All are 0 unless it checks in bulk.
  PathHashes quick_hashes(const ByteRows& rows) const;

  // For a sequence of all squares.
  bool is_closed(std::span<const Square> tour) const;

 private:
  // All that a problem asks of a path through all squares.
  std::optional<Fault> check_conditions(std::span<const Square> tour) const;
  std::optional<Fault> check_path(std::span<const Square> tour) const;
  Fault closing_fault(std::span<const Square> tour, std::string_view what) const;
  std::optional<Fault> check_pins(std::span<const Square> tour) const;
  std::optional<Fault> check_warnsdorff(std::span<const Square> tour) const;
  std::optional<Fault> check_moves(std::span<const Square> tour) const;
  std::optional<Fault> check_symmetry(std::span<const Square> tour, Symmetry symmetry) const;
  std::string never_visited(std::span<const Square> tour, std::vector<Square>& marked) const;
  std::string name(Square square) const { return shown_name(problem_.board, square); }

  std::shared_ptr<const Problem> shared_problem_;
  const Problem& problem_;
  MoveRule rule_;
  std::vector<Symmetry> class_symmetries_;
  std::optional<MoveTable> table_;
  bool checks_in_bulk_ = false;
};

}  // namespace ktour
