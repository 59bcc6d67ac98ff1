#ifndef PHILOX_BENCHMARKS_CPU_TIMING_H_
#define PHILOX_BENCHMARKS_CPU_TIMING_H_

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "benchmark/benchmark.h"
#include "benchmarks/rows.h"

namespace philox::bench {

// Seconds for one call: the best of up to 40 batches, each of 100 us or more.
template <typename Work>
double TimeOnCpu(const Work& work) {
  using Clock = std::chrono::steady_clock;
  const auto time = [&](int calls) {
    const auto start = Clock::now();
    for (int i = 0; i < calls; ++i) {
      work();
      benchmark::ClobberMemory();
    }
    return std::chrono::duration<double>(Clock::now() - start).count();
  };
  int calls = 1;
  while (time(calls) < 100e-6) calls *= 2;
  double best = time(calls);
  for (int batch = 1; batch < 40 && (batch < 2 || batch * best < 0.1);
       ++batch) {
    best = std::min(best, time(calls));
  }
  return best / calls;
}

void RegisterCpuPeers(const Row& row, const Arena& arena);

}  // namespace philox::bench

#endif  // PHILOX_BENCHMARKS_CPU_TIMING_H_
