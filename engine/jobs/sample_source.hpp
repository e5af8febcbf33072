// Uniform draws, as a source of tours.
//
// Slice K of N takes every Nth draw from the Kth on, so the slices of a run together hold the draws of an unsliced one.
// A run of distinct tours skips each draw that repeats an earlier one, so every tour is uniform over those not yet
// written.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <unordered_set>

#include "board/board.hpp"
#include "run/manifest.hpp"
#include "sample/sample.hpp"

namespace ktour {

// The names of a sample's switches in RunSpec::options.
inline constexpr const char *kDistinctOption = "distinct", *kAnyStartOption = "any-start";

inline constexpr double kBytesPerDistinctTour = 112;  // in the set, and on its way into a checkpoint

class SampleSource : public TourSource {
 public:
  // For a slice that is to have `quota` tours in all, in a run that begins with draw `first`. The spec and the control
  // must outlive it.
  SampleSource(const RunSpec& spec, int slice, std::uint64_t quota, const Control& control, const mpz_class& first = 0);

  // Builds the tables; a source with no tours left to draw need not call it. Throws as Sampler's constructor does.
  const Sampler& prepare();

  std::unique_ptr<Quantum> begin_quantum() override;
  void finish_quantum(Quantum& quantum) override;
  bool exhausted() const override { return all_tours_ == seen_.size(); }
  std::uint64_t bytes_per_quantum() const override;
  std::string save() const override;
  void load(std::string_view bytes) override;

 private:
  // A 128-bit hash of a tour. Among a trillion tours, the chance that two collide, and one is left out, is under 1e-14.
  struct Fingerprint {
    std::uint64_t low, high;

    bool operator==(const Fingerprint&) const = default;
  };
  struct FingerprintHash {
    std::size_t operator()(const Fingerprint& fingerprint) const noexcept { return fingerprint.low; }
  };
  struct Draws;

  void prepare_for_distinct(const Sampler& sampler);

  const RunSpec& spec_;
  const mpz_class first_;  // the number of the slice's first draw
  const std::uint64_t quota_;
  const Control& control_;
  const bool distinct_;
  std::optional<Sampler> sampler_;
  std::uint64_t begun_ = 0, finished_ = 0;  // of the slice's draws
  std::uint64_t draws_in_quantum_ = 0;
  std::unordered_set<Fingerprint, FingerprintHash> seen_;
  std::optional<std::uint64_t> all_tours_;  // counted if the distinct tours might run out
};

}  // namespace ktour
