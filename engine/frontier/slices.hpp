// A count, dealt out to slices.
//
// The passes stand in the order of the tree, and that row is cut into runs of equal forecast time. Only a subtree that
// lies across two runs is split, so a slice is a few neighbouring subtrees, which share the steps above them. The deal
// depends on the problem and the number of slices alone: not on memory, threads or a clock.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontier/terms.hpp"
#include "frontier/tree.hpp"

namespace ktour::frontier {

// What one process counts of a term.
struct TermWork {
  SweepPlan plan;
  std::vector<PassSubtree> subtrees;  // the first to count last; none if the term is left to other slices
};

// Throws ResourceError if a term is too wide.
std::string deal_out(const std::vector<Term>& terms, int slices);

// For each term. Slices are numbered from 1. Throws ResourceError if the deal is another version's.
std::vector<TermWork> work_of_slice(const std::vector<Term>& terms, std::string_view deal, int slice);

// For each slice, the term of each of its pieces.
std::vector<std::vector<std::size_t>> terms_of_pieces(std::string_view deal);

}  // namespace ktour::frontier
