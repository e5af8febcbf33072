// A short run of a listing, to nowhere, from which a dry run scales up.
#pragma once

#include "jobs/forecast.hpp"
#include "jobs/listing.hpp"
#include "run/manifest.hpp"

namespace ktour {

class ListingTrial {
 public:
  // Encodes and compresses as the job would, for about a second or until the quota is met.
  ListingTrial(const RunSpec& spec, std::uint64_t quota, TourSource& source, const Control& control);

  bool finished() const { return finished_; }
  double tours() const { return end_.tours; }

  // For so many tours, or an unknown number. Once it has finished, the number is its own.
  JobForecast scaled_to(std::optional<double> tours) const;

 private:
  struct TrialMark {
    double seconds = 0, tours = 0, bytes = 0;
  };

  // A search starts slowly and with tours that compress badly, so the rates are those from the middle to the end.
  TrialMark middle_, end_;
  double plain_bytes_per_tour_, memory_bytes_ = 0;
  bool finished_ = false;
};

// The most tours that this slice of the job writes.
std::uint64_t quota_of(const TourOutput& output);

// Adds the time that a folder takes: its shards are synced to the disk, which a trial cannot time without writing.
void allow_for_disk(JobForecast& forecast, const Storage& storage);

}  // namespace ktour
