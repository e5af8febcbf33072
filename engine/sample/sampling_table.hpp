#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/base.hpp"
#include "graph/graph.hpp"
#include "sample/weights.hpp"

namespace ktour::sampling {

struct Attempt {
  Random random;
  Tour tour;  // empty if the attempt failed

  // A table may give the attempt up once fewer than `symmetries_needed` of these can keep its tour (class_balance.hpp).
  // All the attempts of one call have the same list.
  std::span<const Permutation> symmetries;
  int symmetries_needed = 0;

  // The memory that an attempt takes while it is under way: its tour, its choices and its mates.
  static double bytes(int squares) { return 128 + 8 * squares; }
};

// Draws Hamiltonian paths or cycles, among which is every tour of a problem. An attempt gives each of them with the
// same probability, and otherwise fails.
class SamplingTable {
 public:
  virtual ~SamplingTable() = default;

  // Each attempt uses its own random numbers, so none depends on the others. The table must not be empty.
  virtual void attempt(std::span<Attempt> attempts) const = 0;

  // An attempt gives each path or cycle with probability 2^-log2_tickets(). Minus infinity if the table is empty.
  double log2_tickets() const;

  virtual double bytes() const = 0;

 protected:
  // Sets only the last weights: those of the goal, a single state with one walk.
  explicit SamplingTable(std::size_t levels);

  std::vector<Weights> weights_;  // before each level, and after the last
};

// What building a table may use.
struct MemoryAllowance {
  const Control& control;
  double spare = 0;  // bytes

  // Throws ResourceError if a table of this size needs more.
  void require(double bytes) const;
};

// Throws ResourceError with the reason, and with what can be done in place of sampling.
[[noreturn]] void refuse(std::string_view reason);

}  // namespace ktour::sampling
