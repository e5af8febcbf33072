// Uniform draws, as a source of tours.
//
// Slice K of N takes every Nth draw from the Kth on, so the slices of a run hold just the draws of an unsliced one.
// A run of distinct tours leaves out each draw that an earlier one has given, which makes every tour uniform over
// those not yet written.
#pragma once

#include <optional>
#include <unordered_set>

#include "board/board.hpp"
#include "run/manifest.hpp"
#include "sample/sample.hpp"

namespace ktour {

// The names of a sample's switches in RunSpec::options.
inline constexpr const char *kDistinctOption = "distinct", *kAnyStartOption = "any-start";

class SampleSource : public TourSource {
 public:
  // For a slice that is to have `quota` tours in all. The job and the control must outlive it.
  SampleSource(const RunSpec& job, int slice, std::uint64_t quota, const Control& control);

  // Builds the tables, which only a source that has tours left to draw needs. Throws as Sampler's constructor does.
  const Sampler& prepare();

  std::unique_ptr<Quantum> begin_quantum() override;
  void finish_quantum(Quantum& turn) override;
  bool exhausted() const override { return all_tours_ == seen_.size(); }
  std::string save() const override;
  void load(std::string_view bytes) override;

 private:
  // 128 bits of a hash: two of a trillion tours share one with a chance under 1e-14, and then one is left out.
  struct Fingerprint {
    std::uint64_t low, high;

    bool operator==(const Fingerprint&) const = default;
    struct Hash {
      std::size_t operator()(const Fingerprint& fingerprint) const noexcept { return fingerprint.low; }
    };
  };
  struct Draws;

  void prepare_for_distinct(const Sampler& sampler);

  const RunSpec& job_;
  const std::uint64_t slice_, quota_;
  const Control& control_;
  const bool distinct_;
  std::optional<Sampler> sampler_;
  std::uint64_t begun_ = 0, finished_ = 0;  // of the slice's draws
  std::unordered_set<Fingerprint, Fingerprint::Hash> seen_;
  std::optional<std::uint64_t> all_tours_;  // if distinct ones might run out
};

}  // namespace ktour
