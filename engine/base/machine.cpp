#include "base/machine.hpp"

#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace ktour {
namespace {

namespace fs = std::filesystem;

template <class Number>
void tighten(std::optional<Number>& limit, Number value) {
  if (value > 0) limit = std::min(limit.value_or(value), value);
}

// "No limit" is "max" or -1, and leaves 0 or less here.
template <class Number>
Number number_in(const fs::path& file) {
  Number value = 0;
  std::ifstream(file) >> value;
  return value;
}

void read_group(const fs::path& group, CgroupLimits& limits) {
  auto quota = number_in<double>(group / "cpu.cfs_quota_us"), period = number_in<double>(group / "cpu.cfs_period_us");
  std::ifstream(group / "cpu.max") >> quota >> period;
  if (period > 0) tighten(limits.cpus, quota / period);
  for (const char* const file : {"memory.max", "memory.limit_in_bytes"}) {
    tighten(limits.memory, number_in<std::uint64_t>(group / file));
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
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) tighten<std::uint64_t>(memory, limit.rlim_cur);
  return memory.value_or(UINT64_MAX);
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
