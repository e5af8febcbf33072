// A survey by the join: the scores of half boards are added up, and no tour is built unless it is to be written.
#pragma once

#include "census/survey.hpp"
#include "join/join.hpp"

namespace ktour {

class ScoredJoin : public JoinSource {
 public:
  // Why it cannot answer this; nothing if it can.
  static std::optional<std::string> why_not(const Problem& problem, const Question& question);
  // Whether the halves would be too small to hold a move each. The search does that at once.
  static bool is_trivial(const Problem& problem) { return problem.length() - std::ssize(problem.prefix()) < 5; }

  // It must be able to answer, and the problem must not be trivial. All instruction sets give the same answers.
  // A quantum ends early on a stop.
  ScoredJoin(const Problem& problem, const Question& question, std::uint64_t seed, const Control& control,
             int slice = 1, int slices = 1, Isa isa = active_isa());

  Survey* survey() { return &survey_; }
  // Its first stem, and how many cuts that has once they are folded.
  const std::pair<Tour, std::uint64_t>& first_stem() const { return first_stem_; }

  std::shared_ptr<const join::StemCuts> cuts_of(const join::StemWalk& walk) const override;
  std::unique_ptr<Quantum> begin_quantum() override;
  void finish_quantum(Quantum& quantum) override;
  bool exhausted() const override { return JoinSource::exhausted() || survey_.is_settled(); }
  std::uint64_t bytes_per_quantum() const override;
  std::uint64_t tours_counted() const override { return survey_.tours(); }

 private:
  struct ScoredStem;
  class ScoredCuts;

  std::unique_ptr<CutsQuantum> new_quantum() const override;

  Survey survey_;
  const Control control_;
  const bool folds_cycles_;
  const Problem folded_;  // the problem whose tours the cuts hold
  mutable std::pair<Tour, std::uint64_t> first_stem_;
  bool is_stopped_ = false;
};

}  // namespace ktour
