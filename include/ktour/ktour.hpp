// ktour's public interface: describe a problem, then solve, count, list or sample it. The other headers
// have the rest.
//
// Every function may throw the errors of errors.hpp, and may be called from several threads at once.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ktour/errors.hpp"
#include "ktour/method.hpp"
#include "ktour/problem.hpp"

namespace ktour {

struct Settings {
  int threads = 0;           // 0: the CPUs that the process may use
  std::uint64_t seed = 0;    // breaks ties, or draws the sample
  std::uint64_t memory = 0;  // a cap in bytes on what the call adds; 0: three quarters of what the process may use
  // Once this is true, the call soon throws Stopped.
  const std::atomic<bool>* cancel = nullptr;
  // The share done, from 0 to 1, now and then. It is called from any thread, one at a time, and should be quick.
  std::function<void(double)> progress = {};
  double time_limit = 0;  // seconds after which the call throws Stopped; 0: none
  Method method = Method::automatic;
  std::optional<int> depth = {};  // at which a search is split
  std::string move_order = {};    // "classic", "clockwise" or eight pairs: tours in the order of plain backtracking
  bool cross_check = false;       // count a second time, in another way
  std::string skip = {};          // tours that a listing or a sample leaves out first: a number of any size
  std::size_t batch_size = 0;     // the tours in each of a TourStream's arrays but the last; 0: as they come
};

// Gets each tour in order, from any thread but one at a time, and returns whether to go on.
using TourCallback = std::function<bool(std::span<const int>)>;

struct Answer {
  std::vector<int> tour;  // empty if there is none
  std::string reason;     // why there is none
};

Answer solve(const ProblemSpec& problem, const Settings& settings = {});

// For each prefix, in parallel: a tour that opens with it, or an empty one.
std::vector<std::vector<int>> solve_each(const ProblemSpec& problem, const std::vector<std::vector<int>>& prefixes,
                                         const Settings& settings = {});

// The exact count in decimal. Throws ResourceError if the method is automatic and the count is out of reach.
std::string count(const ProblemSpec& problem, const Settings& settings = {});

// For each prefix, in parallel: the count of the tours that open with it.
std::vector<std::string> count_each(const ProblemSpec& problem, const std::vector<std::vector<int>>& prefixes,
                                    const Settings& settings = {});

// For each line of `graphs`, which is graph6 or sparse6 as nauty writes it, in parallel: its count, or its tour or an
// empty one. `problem` gives only the conditions.
std::vector<std::string> count_graphs(const ProblemSpec& problem, const std::string& graphs,
                                      const Settings& settings = {});
std::vector<std::vector<int>> solve_graphs(const ProblemSpec& problem, const std::string& graphs,
                                           const Settings& settings = {});

// By index: the count with each square as the start.
std::vector<std::string> count_by_start(const ProblemSpec& problem, const Settings& settings = {});

struct EstimatedCount {
  long double tours = 0, std_error = 0;
  bool reliable = false;
};

// An unbiased estimate, from about `seconds` of work.
EstimatedCount estimate(const ProblemSpec& problem, double seconds, const Settings& settings = {});

// The tours that `ktour enumerate` writes, in the same order. Returns how many the callback got.
std::uint64_t enumerate(const ProblemSpec& problem, const TourCallback& callback, const Settings& settings = {});

// Up to `draws` independent tours, each exactly uniform: those that `ktour sample` writes. Returns how many the
// callback got, which is 0 if the problem has no tour.
std::uint64_t sample(const ProblemSpec& problem, std::uint64_t draws, const TourCallback& callback,
                     const Settings& settings = {});

// The SVG picture that `ktour draw` makes. That of a wrong tour marks its fault.
std::string draw(const ProblemSpec& problem, const std::vector<int>& tour);

// This release, such as "1.2.3".
std::string_view version();

}  // namespace ktour
