// A formula in conjunctive normal form, and the SAT solver CaDiCaL to satisfy it. Only formula.cpp sees that library.
#pragma once

#include <initializer_list>
#include <memory>
#include <span>

#include "construct/work_meter.hpp"

namespace ktour::construct {

// A variable's number, or its negative for the variable's negation.
using Literal = int;
inline constexpr Literal kTrue = 1, kFalse = -1;

class Formula {
 public:
  enum class Satisfiable { yes, no, unknown };

  explicit Formula(WorkMeter& meter);
  ~Formula();

  // Announces so many more clauses. Throws ResourceError if they would not fit in the meter's memory.
  void expect(std::uint64_t clauses);
  static std::uint64_t bytes_for(std::uint64_t clauses) { return 200 * clauses; }
  static search::Effort effort_to_add(std::uint64_t clauses);

  Literal new_variable() { return ++variables_; }
  void add(std::span<const Literal> clause);
  void add(std::initializer_list<Literal> clause) { add(std::span(clause.begin(), clause.size())); }
  // Returns a literal that is true if exactly `most` hold.
  Literal add_at_most(int most, std::span<const Literal> literals);
  void add_exactly(int count, std::span<const Literal> literals);  // 1 or 2

  // Gives up after about this effort, which is counted in conflicts. What it has learnt serves the next call.
  Satisfiable solve(search::Effort effort);
  // In the assignment that solve has just found.
  bool holds(Literal literal) const;

 private:
  struct Cadical;

  WorkMeter& meter_;
  std::unique_ptr<Cadical> cadical_;
  int variables_ = kTrue;
  std::uint64_t bytes_held_ = 0;
};

}  // namespace ktour::construct
