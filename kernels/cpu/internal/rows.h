// The CPU's skeleton for a row op; see philox/kernels/plan/row_layout.h.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_ROWS_H_
#define PHILOX_KERNELS_CPU_INTERNAL_ROWS_H_

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cpu/internal/off_stack.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/cpu/internal/thread_pool.h"
#include "philox/kernels/cpu/internal/tile.h"
#include "philox/kernels/plan/row_layout.h"

namespace philox::internal {

// Shares a cut layout's items among threads. For each range of them it makes a
// Worker(arguments...), calls its Add(const Row&) for each item in order, and
// then its Finish(). So a worker may save rows up, to fill vectors with them.
// `cost` is the whole job's, in Philox blocks.
template <typename Worker, typename... Arguments>
void RunRows(const RowLayout& layout, uint64_t cost, const CpuCall& call,
             const Arguments&... arguments) {
  ParallelFor(
      layout.items(), cost, call.threads, [&](uint64_t begin, uint64_t end) {
        const OffStack<Worker> worker(arguments...);
        const uint64_t parts = layout.items_per_row;
        uint64_t part = begin % parts;
        uint64_t left = end - begin;
        layout.loops.ForEach(
            layout.origin, begin / parts, (end - 1) / parts + 1,
            layout.draw_rank, layout.loops.rank, [&](const RowPosition& at) {
              for (; part < parts && left != 0; ++part, --left) {
                worker->Add(layout.PartOf(at, part));
              }
              part = 0;
            });
        worker->Finish();
      });
}

// Fills an op's output with standard normals, from a state that is already
// claimed.
inline void FillNormals(const Request& request, const StateInput& claimed,
                        const CpuCall& call) {
  const Arguments normal(
      FindSchema("normal", request.arguments.schema().value.dtype));
  RunOnCpu({normal, claimed, request.out, request.where},
           {call.threads, call.set, OnInvalid::kMark});
}

// Calls `visit(position)` for each draw of an item.
template <typename Visit>
void ForEachDraw(const RowLayout& layout, const Row& item, const Visit& visit) {
  if (layout.draw_rank == 0) return visit(item.at);
  layout.loops.ForEach(item.at, item.first_draw, item.first_draw + item.draws,
                       0, layout.draw_rank, visit);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_ROWS_H_
