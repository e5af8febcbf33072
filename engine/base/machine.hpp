// What this process may use of the machine, and the task pool that uses it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

namespace ktour {

// The CPUs that affinity and the cgroup's quota allow.
int available_cpus();

// The bytes that the machine, the cgroup, Slurm and the limits on address space and data allow.
std::uint64_t available_memory();

// Three quarters of that.
inline std::uint64_t default_memory_cap() { return available_memory() / 4 * 3; }

// The bytes that the process has in memory now, and the most that it has had; 0 where the system does not say.
std::uint64_t resident_bytes();
std::uint64_t peak_resident_bytes();

// How many more files the process may open.
std::uint64_t available_descriptors();

// As many of the wanted threads as the cap and the system's limits have room for, and at least one.
int affordable_threads(int wanted, std::uint64_t memory);

// Runs `job` in a oneTBB arena of exactly this many threads, even if there are fewer cores.
void run_in_pool(int threads, const std::function<void()>& job);

struct CgroupLimits {
  std::optional<double> cpus;
  std::optional<std::uint64_t> memory;
  std::optional<std::uint64_t> spare_tasks;  // how many more threads may start
};

// The tightest limits on this process's cgroup and its ancestors, version 1 or 2. Tests pass another root.
CgroupLimits cgroup_limits(const std::filesystem::path& root = "/");

}  // namespace ktour
