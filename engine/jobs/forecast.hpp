#pragma once

#include <optional>
#include <string>

namespace ktour {

// What a job would take: the answer of a dry run. For a slice, it is what that one slice would take.
struct JobForecast {
  std::string problem;              // in words
  std::string method;               // "search", "join", "frontier" or "sample"
  std::optional<double> seconds;    // on the pool's threads; unknown if a short trial showed no progress
  double memory_bytes = 0;          // at the peak
  std::optional<double> bytes = 0;  // written, after compression; unknown if the number of tours is
  std::optional<double> tours;      // written, by a job that writes tours

  void add_seconds(double more) {
    if (seconds) *seconds += more;
  }
};

}  // namespace ktour
