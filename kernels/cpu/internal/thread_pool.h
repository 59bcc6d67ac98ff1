// Worker threads for large ops, started on first use.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_THREAD_POOL_H_
#define PHILOX_KERNELS_CPU_INTERNAL_THREAD_POOL_H_

#include <cstdint>

namespace philox::internal {

using RangeFunction = void (*)(const void* context, uint64_t begin,
                               uint64_t end);

// Calls `function` on ranges that cover [0, items), on up to `threads` threads
// (0 means the default), each in the default floating-point mode. `cost` is the
// whole job's work in Philox blocks, which decides how many threads pay off.
//
// The caller works too and never waits for a worker to start, so this is safe
// from many threads at once, inside an OpenMP region, and after fork().
void ParallelFor(uint64_t items, uint64_t cost, int threads,
                 RangeFunction function, const void* context);

template <typename Function>
void ParallelFor(uint64_t items, uint64_t cost, int threads,
                 const Function& function) {
  ParallelFor(
      items, cost, threads,
      [](const void* context, uint64_t begin, uint64_t end) {
        (*static_cast<const Function*>(context))(begin, end);
      },
      &function);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_THREAD_POOL_H_
