#pragma once

#include <memory>
#include <string>
#include <vector>

#include "board/tour_batch.hpp"

namespace ktour {

// A few milliseconds of a source's work. Quanta run on many threads at once.
struct Quantum {
  virtual ~Quantum() = default;
  virtual void run() = 0;

  std::vector<TourBundle> bundles;  // the tours that it found
};

// Tours in a fixed order. Call it from one thread at a time; every call must be quick.
class TourSource {
 public:
  virtual ~TourSource() = default;

  // Null if no quantum can begin before another is finished.
  virtual std::unique_ptr<Quantum> begin_quantum() = 0;
  // Called in the order in which they began; its bundles are then written. The last quanta may never be finished.
  virtual void finish_quantum(Quantum& quantum) = 0;
  virtual bool exhausted() const = 0;

  // The most memory that one running quantum needs. The pipeline runs no more at once than the cap has room for.
  virtual std::uint64_t bytes_per_quantum() const { return 0; }

  // About what share of all its tours it has found; 0 if it has no end.
  virtual double share_done() const { return 0; }
  // The tours that it counted without giving them.
  virtual std::uint64_t tours_counted() const { return 0; }

  // The state after the last finished quantum.
  virtual std::string save() const = 0;
  virtual void load(std::string_view bytes) = 0;
};

}  // namespace ktour
