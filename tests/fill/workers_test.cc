// How many workers a CPU fill starts, where they run, and which signals they
// take. Each case needs a process with no workers yet, so it is a death test.

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "gtest/gtest.h"
#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cpu/internal/cores.h"

// NOLINTNEXTLINE(readability-identifier-naming): OpenMP's name.
extern "C" void omp_set_num_threads(int threads);

namespace philox::test {
namespace {

namespace fs = std::filesystem;

int CoresOf(pid_t thread) {
  cpu_set_t cores;
  sched_getaffinity(thread, sizeof(cores), &cores);
  return CPU_COUNT(&cores);
}

// Exits with the most cores that a worker of a large fill may run on, or 0 if
// the fill starts none.
[[noreturn]] void ExitWithWorkersCores() {
  std::vector<float> x(1 << 22);
  cpu::FillAt(Normal<float>{}, State{}, x);
  int most = 0;
  for (const auto& task : fs::directory_iterator("/proc/self/task")) {
    const pid_t thread = std::stoi(task.path().filename());
    if (thread != getpid()) most = std::max(most, CoresOf(thread));
  }
  _exit(std::min(most, 255));
}

class Workers : public testing::Test {
 protected:
  void SetUp() override {
#ifdef __SANITIZE_THREAD__
    GTEST_SKIP() << "skipped: ThreadSanitizer starts a thread of its own";
#endif
    // This style starts the program again, and OpenMP reads its environment.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    if (std::getenv("OMP_PROC_BIND") == nullptr && CoresOf(0) < 2) {
      GTEST_SKIP() << "skipped: there is only one core";
    }
  }
  void TearDown() override {
    unsetenv("OMP_NUM_THREADS");
    unsetenv("OMP_PROC_BIND");
  }
};

TEST_F(Workers, KeepToOpenMpsLimit) {
  EXPECT_EXIT((omp_set_num_threads(1), ExitWithWorkersCores()),
              testing::ExitedWithCode(0), "");
  setenv("OMP_NUM_THREADS", "1", 1);
  EXPECT_EXIT(ExitWithWorkersCores(), testing::ExitedWithCode(0), "");
}

TEST_F(Workers, UseTheProcesssCoresWhenOpenMpPinsTheCaller) {
  if (internal::CgroupQuota() == 1) GTEST_SKIP() << "skipped: a quota of 1";
  setenv("OMP_PROC_BIND", "true", 1);
  EXPECT_EXIT(ExitWithWorkersCores(),
              testing::ExitedWithCode(std::min(CoresOf(0), 255)), "");
}

// Raises SIGBUS on any thread but the caller's, which waits for that.
struct Faulty {
  using Value = int;
  std::thread::id caller = std::this_thread::get_id();

  Array<int, 1> Values(const Source& /*source*/) const {
    if (std::this_thread::get_id() != caller) raise(SIGBUS);
    sleep(20);
    _exit(1);
  }
};

TEST_F(Workers, RunTheProgramsFaultHandler) {
  const auto fault = [] {
    std::signal(SIGBUS, [](int /*signal*/) { _exit(42); });
    std::vector<int> x(1 << 20);
    cpu::FillAt(Faulty{}, State{}, x, {}, {2});
  };
  EXPECT_EXIT(fault(), testing::ExitedWithCode(42), "");
}

TEST(CgroupQuota, IsTheTightestOnTheWayToTheRoot) {
  const fs::path root = fs::path(testing::TempDir()) / "cgroups";
  const auto put = [&](const fs::path& file, const char* text) {
    fs::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text << "\n";
  };
  EXPECT_EQ(internal::CgroupQuota(root), std::nullopt);

  put("proc/self/cgroup", "0::/pod/job");
  put("sys/fs/cgroup/pod/job/cpu.max", "max 100000");
  EXPECT_EQ(internal::CgroupQuota(root), std::nullopt);
  put("sys/fs/cgroup/pod/cpu.max", "250000 100000");
  put("sys/fs/cgroup/cpu.max", "800000 100000");
  EXPECT_EQ(internal::CgroupQuota(root), 3);

  // Version 1, in a container that sees only its own group.
  put("proc/self/cgroup", "5:cpuset:/pod\n4:cpu,cpuacct:/docker/1f");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1");
  EXPECT_EQ(internal::CgroupQuota(root), std::nullopt);
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000");
  EXPECT_EQ(internal::CgroupQuota(root), 1);
  fs::remove_all(root);
}

}  // namespace
}  // namespace philox::test
