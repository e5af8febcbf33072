#include "base/machine.hpp"

#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <latch>
#include <thread>
#include <vector>

namespace ktour {
namespace {

namespace fs = std::filesystem;

template <class Number>
void tighten(std::optional<Number>& limit, Number value) {
  if (value > 0) limit = std::min(limit.value_or(value), value);
}

// "No limit" is "max" or -1, and leaves 0 or less here.
template <class Number>
Number number_in_file(const fs::path& file) {
  Number value = 0;
  std::ifstream(file) >> value;
  return value;
}

void read_group(const fs::path& group, CgroupLimits& limits) {
  auto quota = number_in_file<double>(group / "cpu.cfs_quota_us"),
       period = number_in_file<double>(group / "cpu.cfs_period_us");
  std::ifstream(group / "cpu.max") >> quota >> period;
  if (period > 0) tighten(limits.cpus, quota / period);
  for (const char* const file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    tighten(limits.memory, number_in_file<std::uint64_t>(group / file));
  }
  if (const auto most = number_in_file<std::uint64_t>(group / "pids.max"); most > 0) {
    const std::uint64_t spare = most - std::min(most, number_in_file<std::uint64_t>(group / "pids.current"));
    limits.spare_tasks = std::min(limits.spare_tasks.value_or(spare), spare);
  }
}

std::uint64_t bytes_in_status(std::string_view label) {
  std::ifstream status("/proc/self/status");
  std::uint64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == label && status >> kibibytes) break;
  }
  return kibibytes * 1024;
}

std::uint64_t soft_limit(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

// What `ulimit -v` and `ulimit -d` still allow to be mapped, used or not.
std::uint64_t spare_address_space() {
  const auto left = [](std::uint64_t limit, std::uint64_t used) { return std::max(limit, used + 1) - used; };
  return std::min(left(soft_limit(RLIMIT_AS), bytes_in_status("VmSize:")),
                  left(soft_limit(RLIMIT_DATA), bytes_in_status("VmData:")));
}

// What Slurm granted, or 0. Many clusters enforce it only by killing the job.
std::uint64_t slurm_memory() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? 0 : std::strtoull(value, nullptr, 10);
  };
  const std::uint64_t megabytes = variable("SLURM_MEM_PER_NODE");
  return (megabytes > 0 ? megabytes : variable("SLURM_MEM_PER_CPU") * std::max(1ULL, variable("SLURM_CPUS_ON_NODE")))
         << 20;
}

// `ulimit -u` counts all of a user's processes, so only a trial tells how many more threads can start.
std::uint64_t threads_that_start(std::uint64_t wanted) {
  std::latch all_tried(1);
  std::vector<std::jthread> threads;
  threads.reserve(wanted);
  try {
    while (threads.size() < wanted) threads.emplace_back([&] { all_tried.wait(); });
  } catch (const std::system_error&) {  // no more can
  }
  all_tried.count_down();
  return threads.size();
}

}  // namespace

CgroupLimits cgroup_limits(const fs::path& root) {
  CgroupLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controllers, ':') &&
                                          std::getline(memberships, path);) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    read_group(group, limits);
    for (const fs::path& part : fs::path(path).relative_path()) read_group(group /= part, limits);
  }
  return limits;
}

int available_cpus() {
  const double cpus = tbb::info::default_concurrency();
  return static_cast<int>(std::ceil(std::min(cpus, cgroup_limits().cpus.value_or(cpus))));
}

std::uint64_t available_memory() {
  std::optional<std::uint64_t> memory = cgroup_limits().memory;
  tighten(memory, static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGE_SIZE));
  tighten(memory, spare_address_space());
  tighten(memory, slurm_memory());
  return memory.value_or(UINT64_MAX);
}

std::uint64_t available_descriptors() {
  std::error_code unknown;
  const std::uint64_t limit = soft_limit(RLIMIT_NOFILE),
                      open = std::distance(fs::directory_iterator("/proc/self/fd", unknown), {});
  return limit - std::min(limit, open);
}

int affordable_threads(int wanted, std::uint64_t memory) {
  // A thread maps far more than it uses: a stack, a heap of its own, and the scratch space of a method.
  constexpr std::uint64_t kResidentEach = 8 << 20, kMappedEach = 256 << 20;
  // Beside the pool's workers: one to sync shards, and one in case a thread of the trial has not quite ended.
  constexpr std::uint64_t kOthers = 2;
  const auto threads = std::min<std::uint64_t>(
      {static_cast<std::uint64_t>(wanted), memory / kResidentEach, spare_address_space() / kMappedEach});
  if (threads <= 1) return 1;
  const std::uint64_t started =
      threads_that_start(std::min(threads - 1 + kOthers, cgroup_limits().spare_tasks.value_or(UINT64_MAX)));
  return static_cast<int>(1 + std::max(started, kOthers) - kOthers);
}

std::uint64_t resident_bytes() { return bytes_in_status("VmRSS:"); }
std::uint64_t peak_resident_bytes() { return bytes_in_status("VmHWM:"); }

void run_in_pool(int threads, const std::function<void()>& job) {
  // The arena alone is capped at the number of cores.
  const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism,
                                      std::max(threads, tbb::info::default_concurrency()));
  tbb::task_arena(threads).execute(job);
}

}  // namespace ktour
