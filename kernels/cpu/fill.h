// Fills on the CPU, with SIMD and threads.
//
//   uint64_t state[3];
//   philox::Store(philox::State::FromSeed(42), state);
//   philox::cpu::Fill(philox::Normal<float>{0.0f, 0.02f}, state, {x, n});
//
// The bytes written depend on the distribution, the state and each element's
// global index, and on nothing else. A bad argument throws
// std::invalid_argument, and leaves the output and the state untouched.

#ifndef PHILOX_KERNELS_CPU_FILL_H_
#define PHILOX_KERNELS_CPU_FILL_H_

// IWYU pragma: begin_exports
#include "philox/kernels/cpu/options.h"
#include "philox/kernels/host_state.h"
#include "philox/kernels/ops.h"
#include "philox/kernels/per_element.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/state_ref.h"
#include "philox/kernels/view.h"
// IWYU pragma: end_exports
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/cpu/internal/scalar_kernel.h"
#include "philox/kernels/registry/typed.h"
#include "philox/kernels/state_input.h"

namespace philox {
namespace internal {

template <typename D>
void RunTypedOnCpu(const D& distribution, const StateInput& state,
                   const AnyView& out, const Placement& where,
                   const cpu::Options& options) {
  CpuRunner own = nullptr;
  if constexpr (!kIsRegistered<ScalarsOf<D>>) {
    own = [](const Request& request, const CpuCall& call) {
      FillOnCpu<ScalarsOf<D>>(request, call);
    };
  }
  RunOnCpu(
      {ArgumentsOf(distribution), state, out, where, WorkspaceOf(distribution)},
      options, own);
}

}  // namespace internal

namespace cpu {

// Fills `out`, and advances `state` by BlocksFor(distribution, global size).
template <typename D>
void Fill(const D& distribution, HostState state, const OutputOf<D>& out,
          const Placement& where = {}, const Options& options = {}) {
  internal::RunTypedOnCpu(distribution, StateInput::Of(state.words, true), out,
                          where, options);
}

// The same values, with no state to advance.
template <typename D>
void FillAt(const D& distribution, const State& state, const OutputOf<D>& out,
            const Placement& where = {}, const Options& options = {}) {
  internal::RunTypedOnCpu(distribution, StateInput::Of(state), out, where,
                          options);
}

// Fills row b of `out` from state b as a fill of its own would, and advances
// each state. `out` is flat, or its first dimension counts the rows.
template <typename D>
void FillBatch(const D& distribution, HostStates states, const OutputOf<D>& out,
               const Options& options = {}) {
  internal::RunTypedOnCpu(distribution, StateInput::OfBatch(states.words, true),
                          out, {}, options);
}

// Only reads the states. With `positions`, row b uses
// FoldIn(states[b], positions[b]), so any step of any request can be redone.
template <typename D>
void FillBatchAt(const D& distribution, ConstHostStates states,
                 const OutputOf<D>& out, const Positions& positions = {},
                 const Options& options = {}) {
  internal::RunTypedOnCpu(distribution,
                          StateInput::OfBatch(states.words, false, positions),
                          out, {}, options);
}

// Builds the table of `row` in `memory`, which has CategoricalTableBytes.
template <typename T, typename Int>
CategoricalTable<Int> BuildTable(const Categorical<T, Int>& row,
                                 const Workspace& memory,
                                 const Options& options = {}) {
  if (memory.data == nullptr) Refuse("memory is null");
  internal::RunOnCpu(
      {ArgumentsOf(row), StateInput::Of(State{}), {nullptr, 0, {}}, {}, memory},
      options);
  return {memory};
}

}  // namespace cpu
}  // namespace philox

#endif  // PHILOX_KERNELS_CPU_FILL_H_
