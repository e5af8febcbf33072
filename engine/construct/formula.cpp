#include "construct/formula.hpp"

#include <cadical.hpp>
#include <climits>

namespace ktour::construct {

// CaDiCaL calls back to ask whether it should stop, and to offer the clause that it learns from each conflict.
struct Formula::Cadical : CaDiCaL::Terminator, CaDiCaL::Learner {
  explicit Cadical(const Control& caller) : control(caller) {
    solver.set("quiet", 1);
    solver.set("profile", 0);
    solver.set("factor", 0);  // newer releases would otherwise add variables of their own
    solver.set("phase", 0);   // most variables of a tour are false
    solver.connect_terminator(this);
    solver.connect_learner(this);
  }

  bool terminate() override { return control.stop_requested() || is_over_the_cap; }
  bool learning(int /*size*/) override {
    constexpr int kConflictsBetweenLooks = 512;
    if (++conflicts % kConflictsBetweenLooks == 0 && control.memory != UINT64_MAX) {
      is_over_the_cap = control.memory_in_use() > control.memory - control.memory / 8;
    }
    return false;
  }
  void learn(int /*literal*/) override {}

  const Control& control;
  std::int64_t conflicts = 0;
  bool is_over_the_cap = false;  // or so near it that the learnt clauses must not grow
  CaDiCaL::Solver solver;
};

Formula::Formula(WorkMeter& meter) : meter_(meter), cadical_(std::make_unique<Cadical>(meter.control())) {
  cadical_->solver.add(kTrue);
  cadical_->solver.add(0);
}

Formula::~Formula() { meter_.release(bytes_held_); }

search::Effort Formula::effort_to_add(std::uint64_t clauses) { return 15 * static_cast<search::Effort>(clauses); }

void Formula::expect(std::uint64_t clauses) {
  meter_.hold(bytes_for(clauses));
  bytes_held_ += bytes_for(clauses);
  meter_.spend(effort_to_add(clauses));
}

void Formula::add(std::span<const Literal> clause) {
  meter_.control().throw_if_stopped();
  if (std::ranges::count(clause, kTrue) > 0) return;
  for (const Literal literal : clause) {
    if (literal != kFalse) cadical_->solver.add(literal);
  }
  cadical_->solver.add(0);
}

// A sequential counter: reached[k] says that at least k of the literals so far hold.
Literal Formula::add_at_most(int most, std::span<const Literal> literals) {
  std::vector<Literal> reached(most + 1, kFalse);
  reached[0] = kTrue;
  for (const Literal literal : literals) {
    add({-literal, -reached[most]});
    for (int k = most; k > 0; --k) {
      const Literal now = new_variable();
      add({-reached[k], now});
      add({-literal, -reached[k - 1], now});
      add({-now, reached[k], literal});
      add({-now, reached[k - 1]});
      reached[k] = now;
    }
  }
  return reached[most];
}

void Formula::add_exactly(int count, std::span<const Literal> literals) {
  constexpr std::size_t kMostSpeltOut = 10;
  add(literals);
  if (literals.size() > kMostSpeltOut) {
    add({add_at_most(count, literals)});
    return;
  }
  for (std::size_t i = 0; i < literals.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (count == 1) add({-literals[i], -literals[j]});
      for (std::size_t k = 0; count == 2 && k < j; ++k) add({-literals[i], -literals[j], -literals[k]});
    }
    if (count == 1) continue;
    std::vector<Literal> others(literals.begin(), literals.end());
    others[i] = kFalse;
    add(others);
  }
}

Formula::Satisfiable Formula::solve(search::Effort effort) {
  constexpr int kSatisfiable = 10, kUnsatisfiable = 20;
  const search::Effort each_conflict = 3000 + variables_ / 4, each_call = 10 * search::Effort{variables_};
  const std::int64_t before = cadical_->conflicts;
  cadical_->solver.limit("conflicts", static_cast<int>(std::min<search::Effort>(1 + effort / each_conflict, INT_MAX)));
  const int status = cadical_->solver.solve();
  if (cadical_->is_over_the_cap) throw ResourceError("the SAT solver needs more ‹memory›");
  meter_.spend(each_call + each_conflict * (cadical_->conflicts - before));
  return status == kSatisfiable ? Satisfiable::yes : status == kUnsatisfiable ? Satisfiable::no : Satisfiable::unknown;
}

// Releases of CaDiCaL differ in what they answer for a negative literal.
bool Formula::holds(Literal literal) const { return (cadical_->solver.val(std::abs(literal)) > 0) == (literal > 0); }

}  // namespace ktour::construct
