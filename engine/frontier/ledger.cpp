#include "frontier/ledger.hpp"

#include <algorithm>
#include <numeric>

#include "frontier/slices.hpp"

namespace ktour {

FrontierLedger::FrontierLedger(std::vector<frontier::Term> terms, std::string_view deal)
    : terms_(std::move(terms)), needs_pass_(terms_.size()) {
  if (deal.empty()) {
    std::vector<std::size_t>& hand = hands_.emplace_back(terms_.size());
    std::iota(hand.begin(), hand.end(), 0);
  } else {
    hands_ = frontier::terms_of_pieces(deal);
  }
}

std::uint64_t FrontierLedger::pieces(int slice, std::size_t terms) const {
  return std::ranges::count_if(hands_.at(slice - 1), [&](std::size_t term) { return term < terms; });
}

std::uint64_t FrontierLedger::pieces_shown_by(std::uint64_t passes, int slice, std::size_t terms) const {
  const std::uint64_t least_passes =
      std::ranges::count_if(hands_.at(slice - 1), [&](std::size_t term) { return term < terms && needs_pass(term); });
  return passes >= least_passes ? pieces(slice, terms) : 0;
}

bool FrontierLedger::needs_pass(std::size_t term) const {
  if (!needs_pass_.at(term)) needs_pass_[term] = !terms_[term].graph().plain_count();
  return *needs_pass_[term];
}

}  // namespace ktour
