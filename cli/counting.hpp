// The parts of `count`: each method, the choice between them, and the cross-check.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/jobs.hpp"
#include "frontier/frontier.hpp"

namespace ktour::cli {

struct Counted {
  mpz_class tours;
  std::vector<mpz_class> by_start;            // for each cell, with --by-start
  std::string method;                         // "search" or "frontier"
  std::string way;                            // the same in full: "the frontier method, row by row"
  std::map<std::string, std::uint64_t> work;  // what it took, by JSON key
  std::string checked_by;                     // the way of a second count that agreed
};

// The plan for a frontier count, or nothing if the method is to be search. Throws InputError for a method that the
// problem or the options rule out, and ResourceError if the choice is left to the program and both are out of reach.
std::optional<FrontierCount> choose_method(const RunSpec& job, const Options& options, const Control& control);

Counted count_by_search(const RunSpec& job, const Options& options, const Control& control);

// With --cross-check it counts in a second order too, before its folder is called complete.
Counted count_by_frontier(FrontierCount count, const RunSpec& job, const Options& options, const Control& control);

// Counts again without a folder, by the other method if that is at hand, or else by search on the board turned over.
void cross_check(Counted& tally, const RunSpec& job, const Control& control);

// Notes `second` as the check of `first`; throws ResourceError if they differ.
void require_agreement(Counted& first, const Counted& second, const Board& board);

}  // namespace ktour::cli
