#pragma once

#include <span>
#include <string_view>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour::sampling {

struct Attempt {
  Random random;
  Tour tour;  // empty if the attempt failed
};

// A source of paths or cycles over all squares, among them every tour of a problem. An attempt gives each of them
// with the same probability, and otherwise fails.
class Table {
 public:
  virtual ~Table() = default;

  // Makes each attempt with its own random numbers, so that none depends on the others. The table is not empty.
  virtual void attempt(std::span<Attempt> attempts) const = 0;

  // The number of tickets, of which each path or cycle has one, as its logarithm to base 2. Minus infinity if none.
  virtual double log2_tickets() const = 0;

  virtual double bytes() const = 0;
};

// What building a table may use.
struct Allowance {
  const Control& control;
  double bytes_taken = 0;  // by other tables

  // Throws ResourceError if this much more, beside the rest of the program, would pass the memory cap.
  void require(double bytes) const;
};

// Throws ResourceError with the reason, and with what can be done in place of sampling.
[[noreturn]] void refuse(std::string_view reason);

}  // namespace ktour::sampling
