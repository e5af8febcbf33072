// What `verify` prints, for a file or a run folder, as text or as JSON.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "check/check.hpp"
#include "cli/commands.hpp"

namespace ktour::cli {

inline RepeatCheck repeat_check(const Options& options, bool repeats_allowed) {
  if (repeats_allowed) return RepeatCheck::none;
  return options.each ? RepeatCheck::at_once : RepeatCheck::at_end;
}

// Where a tour stands, in the terms of its source.
struct Whereabouts {
  std::string file;  // within a run folder
  std::string_view line_noun = "line";
};

class Verdict {
 public:
  using Locate = std::function<Whereabouts(std::uint64_t tour)>;

  Verdict(const Options& options, const Verifier& verifier, Locate locate)
      : json_(options.json), each_(options.each), verifier_(verifier), locate_(std::move(locate)) {}

  // With --each, every tour is given to this, in order.
  void print_one(const ReadTour& tour, std::uint64_t number, const std::optional<Finding>& finding);

  struct Summary {
    Tally tally;
    std::optional<Tour> only_tour;  // where there is just one
    bool repeats_allowed = false;
    std::string account;              // how the input was read
    std::vector<std::string> damage;  // to a run folder
  };
  Exit finish(const Summary& summary);

 private:
  std::string place_of(std::uint64_t tour, std::uint64_t line) const;
  std::string reason_for(const Finding& finding) const;
  std::string line_for(const Finding& finding) const;
  std::string headline(const Summary& summary) const;
  std::string json_for(const Finding& finding) const;
  std::string json_for(const Summary& summary, bool valid) const;

  bool json_, each_;
  const Verifier& verifier_;
  Locate locate_;
  std::string pending_;
  bool has_printed_one_ = false;
};

}  // namespace ktour::cli
