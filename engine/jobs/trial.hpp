// A short timed run of a source, to nowhere. Dry runs, estimates and the choice of a method scale up from it.
#pragma once

#include "jobs/forecast.hpp"
#include "jobs/search_source.hpp"

namespace ktour {

// A trial runs in legs, each as long as all before it, until the rate stops rising or the next would pass the time.
struct TrialTerms {
  double first_leg_seconds = 0.4, most_seconds = 4;
  std::uint64_t quota = kNoLimit;  // of tours
  bool on_one_thread = false;

  static TrialTerms one_leg(double seconds) { return {seconds, seconds}; }
};

class Trial {
 public:
  // Counts, or encodes and compresses, as the spec says. Throws Stopped, or ResourceError if the cap has no room.
  Trial(const RunSpec& spec, TourSource& source, const TrialTerms& terms, const Control& control);

  bool finished() const { return finished_; }
  double seconds() const { return end_.seconds; }
  double tours() const { return end_.tours; }
  double share_done() const { return share_done_; }
  double memory_bytes() const { return memory_bytes_; }
  double tours_per_second() const { return (end_.tours - middle_.tours) / (end_.seconds - middle_.seconds); }

  // For so many tours, or an unknown number. Once it has finished, the number is its own.
  JobForecast scaled_to(std::optional<double> tours) const;

 private:
  struct TrialMark {
    double seconds = 0, tours = 0, bytes = 0;
  };

  void run(const RunSpec& spec, TourSource& source, const TrialTerms& terms, const Control& control);

  // A search starts slowly and with tours that compress badly, so the rates are those from the middle to the end.
  TrialMark middle_, end_;
  double plain_bytes_per_tour_, memory_bytes_ = 0, share_done_ = 0;
  bool finished_ = false;
};

// A search that is soon at full speed. It starts slowly in each subtree, so this has just enough for the threads.
std::unique_ptr<SearchSource> shallow_search(RunSpec spec, const Control& control);

}  // namespace ktour
