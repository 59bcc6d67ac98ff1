#include "philox/kernels/cpu/internal/cores.h"

#include <dlfcn.h>
#include <link.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "philox/kernels/cpu/options.h"

// Null unless the program is linked with an OpenMP runtime.
// NOLINTNEXTLINE(readability-identifier-naming): OpenMP's name.
extern "C" __attribute__((weak)) int omp_get_max_threads();

namespace philox {
namespace {

namespace fs = std::filesystem;

// The OpenMP runtimes that are loaded. Python packages bring private copies,
// which no global symbol leads to.
std::vector<std::string> OpenMpLibraries() {
  std::vector<std::string> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t /*size*/, void* found) {
        const std::string name = fs::path(library->dlpi_name).filename();
        for (const char* stem : {"libgomp", "libiomp", "libomp"}) {
          if (name.rfind(stem, 0) != 0) continue;
          static_cast<decltype(&paths)>(found)->emplace_back(
              library->dlpi_name);
        }
        return 0;
      },
      &paths);
  return paths;
}

// A runtime that pins threads has kept the cores that the process started with,
// as its list of places.
void AddOpenMpPlaces(const std::string& path, cpu_set_t& cores) {
  void* const library = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return;
  auto* const count_places =
      reinterpret_cast<int (*)()>(dlsym(library, "omp_get_num_places"));
  auto* const count_cores =
      reinterpret_cast<int (*)(int)>(dlsym(library, "omp_get_place_num_procs"));
  auto* const list_cores = reinterpret_cast<void (*)(int, int*)>(
      dlsym(library, "omp_get_place_proc_ids"));
  const int places = list_cores == nullptr ? 0 : count_places();
  for (int place = 0; place < places; ++place) {
    std::vector<int> numbers(count_cores(place));
    list_cores(place, numbers.data());
    for (const int core : numbers) CPU_SET(core, &cores);
  }
  dlclose(library);
}

bool OpenMpMayPin() {
  const auto names = {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY",
                      "KMP_AFFINITY"};
  return std::any_of(names.begin(), names.end(), [](const char* name) {
    return std::getenv(name) != nullptr;
  });
}

// Version 2 keeps the quota and its period in one file, and version 1 in two.
// No quota is written "max" in the one, and -1 in the other.
std::optional<int> QuotaIn(const fs::path& folder) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return std::min<int64_t>((quota - 1) / period + 1, INT_MAX);
}

// Reading files takes longer than many fills, so this is done once. A static's
// guard could be left locked by a fork().
int CachedQuota() {
  static std::atomic<int> quota = 0;
  if (quota == 0) quota = internal::CgroupQuota().value_or(INT_MAX);
  return quota;
}

int OpenMpLimit() {
  if (omp_get_max_threads != nullptr) return omp_get_max_threads();
  // It may be a list, whose first number is for the outermost level.
  const char* const text = std::getenv("OMP_NUM_THREADS");
  const int64_t limit = text == nullptr ? 0 : std::strtoll(text, nullptr, 10);
  return limit > 0 && limit < INT_MAX ? static_cast<int>(limit) : INT_MAX;
}

}  // namespace

cpu_set_t internal::ProcessCores() {
  cpu_set_t cores;
  cpu_set_t own;
  if (sched_getaffinity(getpid(), sizeof(cores), &cores) != 0 ||
      sched_getaffinity(0, sizeof(own), &own) != 0) {
    // The machine has more cores than a cpu_set_t holds.
    for (int core = 0; core < CPU_SETSIZE; ++core) CPU_SET(core, &cores);
    return cores;
  }
  CPU_OR(&cores, &cores, &own);
  if (OpenMpMayPin()) {
    for (const std::string& path : OpenMpLibraries()) {
      AddOpenMpPlaces(path, cores);
    }
  }
  return cores;
}

std::optional<int> internal::CgroupQuota(const fs::path& root) {
  std::optional<int> tightest;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "number:controllers:path". Version 2 names no controllers.
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') &&
       std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    const bool has_cpu =
        ("," + controllers + ",").find(",cpu,") != std::string::npos;
    if (!controllers.empty() && !has_cpu) continue;
    const fs::path mount = root / "sys/fs/cgroup" / (has_cpu ? "cpu" : "");
    for (fs::path group = fs::path(path).relative_path();;
         group = group.parent_path()) {
      if (const std::optional<int> quota = QuotaIn(mount / group)) {
        tightest = std::min(*quota, tightest.value_or(INT_MAX));
      }
      if (group.empty()) break;
    }
  }
  return tightest;
}

int cpu::DefaultThreads() {
  const cpu_set_t cores = internal::ProcessCores();
  return std::min({CPU_COUNT(&cores), OpenMpLimit(), CachedQuota()});
}

}  // namespace philox
