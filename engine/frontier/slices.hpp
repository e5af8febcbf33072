// A count, dealt out to slices.
//
// The costliest subproblem is split again and again, until each is small beside a slice's share. Then each in turn, the
// largest first, goes to the slice that has least so far (Graham's longest-processing-time rule). So more slices have
// smaller passes. The deal depends on the problem and the number of slices alone: not on memory, threads or a clock.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontier/subproblems.hpp"
#include "frontier/terms.hpp"

namespace ktour::frontier {

// What one process counts of a term.
struct TermWork {
  SweepPlan plan;
  std::vector<Subproblem> subproblems;  // none if the term is left to other slices
};

// Throws ResourceError if a term is too wide.
std::string deal_out(const std::vector<Term>& terms, int slices);

// For each term. Slices are numbered from 1. Throws ResourceError if the deal is another version's.
std::vector<TermWork> work_of_slice(const std::vector<Term>& terms, std::string_view deal, int slice);

// For each slice, the term of each of its pieces.
std::vector<std::vector<std::size_t>> terms_of_pieces(std::string_view deal);

}  // namespace ktour::frontier
