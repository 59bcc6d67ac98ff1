// Numbered checkpoints, and processes that save them.

#ifndef PHILOX_TESTS_STATE_IO_WRITERS_H_
#define PHILOX_TESTS_STATE_IO_WRITERS_H_

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "gtest/gtest.h"
#include "philox/state_io/checkpoint_file.h"

namespace philox::test {

inline constexpr char kPath[] = "run.philox";

// Large enough that a kill often lands inside a write.
inline Checkpoint Generation(uint64_t n) {
  return {{"n", State{n, 0}}, {"sites", std::vector<State>(20000, {n, n})}};
}

inline uint64_t SavedGeneration() {
  const Checkpoint saved = LoadCheckpoint(kPath);
  const uint64_t n = saved.state("n").counter.low;
  EXPECT_TRUE(saved == Generation(n));
  return n;
}

inline void Advance(Checkpoint& saved) {
  saved = Generation(saved.state("n").counter.low + 1);
}

inline uint64_t NextGeneration(const std::filesystem::path& path = kPath) {
  uint64_t n = 0;
  UpdateCheckpoint(path, [&](Checkpoint& saved) {
    Advance(saved);
    n = saved.state("n").counter.low;
  });
  return n;
}

// A number that a test shares with the processes it forks.
inline std::atomic<uint64_t>& SharedNumber() {
  return *new (mmap(nullptr, sizeof(uint64_t), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0))
      std::atomic<uint64_t>(0);
}

template <typename Work>
pid_t Fork(const Work& work) {
  const pid_t child = fork();
  if (child < 0) std::abort();
  if (child != 0) return child;
  try {
    work();
  } catch (...) {
    _exit(1);
  }
  _exit(testing::Test::HasFailure() ? 1 : 0);
}

inline int Wait(pid_t child) {
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

}  // namespace philox::test

#endif  // PHILOX_TESTS_STATE_IO_WRITERS_H_
