// What the jobs share. A job is a struct that says what is wanted, and `run_job` does it.
//
// A job runs in the caller's pool, throws the errors of ktour/errors.hpp, and says what it is doing through its
// Control.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "base/base.hpp"
#include "board/board.hpp"
#include "board/features.hpp"
#include "ktour/values.hpp"

namespace ktour {

// "auto", "search" and so on.
std::string_view name_of(Method method);
// Throws InputError, saying that it cannot `verb`, unless the method is automatic or one of these.
void require_method(Method method, std::initializer_list<Method> allowed, std::string_view verb);

// Options, each by whether it is given and by its name.
using GivenOptions = std::initializer_list<std::pair<bool, const char*>>;
// Throws InputError for the first that is given, saying that it cannot be used with `other`.
void refuse_with(std::string_view other, GivenOptions options);

inline constexpr int kMostSlices = 100'000, kMostThreads = 4096;
inline constexpr std::uint64_t kMostTours = 1'000'000'000'000'000'000;

struct SliceChoice {
  int number = 1;         // from 1
  std::optional<int> of;  // a run that is resumed knows it already
};

// Where a job keeps its work, so that it can be resumed. All but the folder need the folder.
struct Storage {
  std::optional<std::filesystem::path> folder;
  std::optional<SliceChoice> slice;
  std::optional<std::uint64_t> shard_size;
  std::optional<double> checkpoint_seconds;
};

// Runs `work` in a pool of `threads`, by default one for each CPU, or of fewer if the limits allow no more.
void run_within_limits(std::optional<int> threads, const Control& control, const std::function<void()>& work);

// The threads of the pool that it is called in.
int pool_threads();

// The time that one thread's work takes on all of the pool's. Threads beyond the CPUs gain nothing.
double on_all_threads(double seconds);

// "2 threads, avx2".
std::string resource_words();

}  // namespace ktour
