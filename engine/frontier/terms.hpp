// A count as a sum of terms, each the cycles of one graph.
//
// By Burnside's lemma, the classes are the mean, over the symmetries, of the tours that each keeps. Closed 6x6 has 9862
// tours; the half turn keeps 78, each quarter turn 10, and no reflection any. So it has (9862 + 78 + 2 * 10) / 8 = 1245
// classes.
//
// The classes that hold a tour with a given symmetry are the classes of all the tours that have it or a conjugate of
// it. There the lemma is applied to that union, which is counted by inclusion and exclusion.
#pragma once

#include <vector>

#include "frontier/cycle_action.hpp"

namespace ktour::frontier {

struct Term {
  Problem problem;
  CycleAction action;
  int weight = 1;              // it may be negative
  std::vector<Square> starts;  // in a count by start: the first squares whose count this is

  HubGraph graph() const { return quotient_of(problem, action); }
};

// The count is the sum of each term's tours times its weight, divided by `divisor`.
struct TermSum {
  std::vector<Term> terms;  // those with the smallest groups, which cost most, come first
  int divisor = 1;
};

// Saved counts refer to the terms by their order. Throws InputError with why_no_frontier's reason.
TermSum terms_of(const Problem& problem, bool by_start);

}  // namespace ktour::frontier
