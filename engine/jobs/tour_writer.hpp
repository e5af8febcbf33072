#pragma once

#include "jobs/listing.hpp"
#include "jobs/stored_run.hpp"

namespace ktour {

// spec_for, with the format.
RunSpec spec_for(std::string command, const Problem& problem, std::uint64_t seed, const TourOutput& output);

// is_ruled_out_at_once, with the format.
bool is_ruled_out_at_once(const Problem& problem, const TourOutput& output, const Control& control);

// Before compression.
double bytes_per_tour(const Board& board, Format format);

// The most tours that this slice of the job writes.
std::uint64_t quota_of(const TourOutput& output);

// The slice's share of the skip, for a method that lists those tours and drops them.
mpz_class tours_to_drop(const TourOutput& output);

// The forecast for such a method, from that of a listing which skips nothing and is as much longer.
JobForecast forecast_dropping(const TourOutput& output,
                              const std::function<JobForecast(const TourOutput&)>& forecast_of);

// For a job that has written no tour.
void say_why_none_is_left(const Problem& problem, const TourOutput& output, const Control& control);

// Adds the time that a folder takes: its shards are synced to the disk, which a trial cannot time without writing.
void allow_for_disk(JobForecast& forecast, const Storage& storage);

// Takes a source's tours to a job's folder or stream, and says so before and after.
struct TourWriter {
  const RunSpec& spec;
  const TourOutput& output;
  RunFolder* run;  // null for a stream
  const Control& control;

  // The most tours that the slice or stream is to hold in the end.
  std::uint64_t quota() const { return run != nullptr ? run->checkpoint().quota : output.limit.value_or(kNoLimit); }
  bool has_work() const { return run != nullptr ? !run->checkpoint().complete() : quota() > 0; }

  // Says how many bytes the tours will take, and warns if they will not fit. `available` is about how many there are.
  void announce_bytes(std::optional<double> available) const;

  // Returns how many tours the slice or stream then holds.
  std::uint64_t write(TourSource& source) const;
  // The same after tours_to_drop. If that is slow, it says so, and what would be quicker.
  std::uint64_t drop_and_write(TourSource& source, std::string_view advice) const;
};

}  // namespace ktour
