// Which cores a CPU fill may use, and how many of them.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_CORES_H_
#define PHILOX_KERNELS_CPU_INTERNAL_CORES_H_

#include <sched.h>

#include <filesystem>
#include <optional>

namespace philox::internal {

// The cores of the process. They are more than the calling thread's where that
// has been pinned, as OMP_PROC_BIND pins the main thread.
cpu_set_t ProcessCores();

// The tightest CPU quota of the process's cgroup and those above it, in cores
// and rounded up. `root` is where /proc and /sys are found.
std::optional<int> CgroupQuota(const std::filesystem::path& root = "/");

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_CORES_H_
