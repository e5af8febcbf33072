#pragma once

#include <memory>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace ktour {

// Tours in a fixed order, found in turns of a few milliseconds. Turns are taken on many threads at once. All else is
// called by one thread at a time, and must be quick.
class TourSource {
 public:
  struct Turn {
    virtual ~Turn() = default;
    virtual void take() = 0;

    std::vector<TourBundle> bundles;
  };

  virtual ~TourSource() = default;

  // Null if no turn can begin before another is finished.
  virtual std::unique_ptr<Turn> begin_turn() = 0;
  // In the order in which they began. Its bundles are then written; the last turns may never be finished.
  virtual void finish_turn(Turn& turn) = 0;
  virtual bool exhausted() const = 0;

  // About what share of all its tours it has found; 0 if it has no end.
  virtual double share_done() const { return 0; }
  // The tours that it counted without giving them.
  virtual std::uint64_t tours_counted() const { return 0; }

  // The state after the last finished turn.
  virtual std::string save() const = 0;
  virtual void load(std::string_view bytes) = 0;
};

}  // namespace ktour
