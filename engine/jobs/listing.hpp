// The jobs that write tours.
#pragma once

#include <gmpxx.h>

#include "base/shared_bytes.hpp"
#include "format/layout.hpp"
#include "jobs/forecast.hpp"
#include "jobs/job.hpp"

namespace ktour {

struct TourOutput {
  std::optional<std::uint64_t> limit;
  Format format = Format::moves;
  bool zstd = false;
  Storage storage;

  // Without a folder, this gets blocks of whole tours, in order and one at a time.
  std::function<void(const SharedBytes&)> write;
  std::optional<double> free_bytes;  // where those go, if that is a disk

  mpz_class skip = 0;  // the tours to leave out, before the limit counts
};

struct EnumerateJob {
  Problem problem;
  std::uint64_t seed = 0;
  TourOutput output;
  Method method = Method::automatic;
  std::optional<int> depth;
  std::optional<MoveOrder> move_order;
};

struct SampleJob {
  Problem problem;
  std::uint64_t seed = 0;
  TourOutput output;
  bool distinct = false, any_start = false;
};

// Each returns the number of tours written. A sample returns nothing if the problem has no tour.
std::uint64_t run_job(const EnumerateJob& job, const Control& control);
std::optional<std::uint64_t> run_job(const SampleJob& job, const Control& control);

// What the job would take from its start, by a trial of a few seconds at most. It writes nothing.
JobForecast dry_run(const EnumerateJob& job, const Control& control);
JobForecast dry_run(const SampleJob& job, const Control& control);

}  // namespace ktour
