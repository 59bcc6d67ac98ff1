// Fills on a CUDA device, with the same bytes as on the CPU.
//
//   philox::cuda::DeviceState state{d_words};
//   philox::cuda::Fill(philox::Normal<float>{}, state, {d_x, n}, stream);
//
// Work goes on `stream`, on the current device. Nothing synchronizes or
// allocates, and each replay of a captured fill reads a device state anew and
// advances it. A bad argument throws std::invalid_argument, and leaves the
// output and the state untouched; a failure of CUDA throws cuda::Error. A bad
// entry in an array is an error that comes late; see cuda::Check.
//
// Any C++ compiler will do, except that a distribution of your own needs nvcc.

#ifndef PHILOX_KERNELS_CUDA_FILL_H_
#define PHILOX_KERNELS_CUDA_FILL_H_

#include <cuda_runtime_api.h>

#include <optional>

// IWYU pragma: begin_exports
#include "philox/kernels/cuda/device_state.h"
#include "philox/kernels/cuda/error.h"
#include "philox/kernels/host_state.h"
#include "philox/kernels/on_invalid.h"
#include "philox/kernels/ops.h"
#include "philox/kernels/per_element.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/view.h"
// IWYU pragma: end_exports
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/cuda/state_argument.h"
#include "philox/kernels/registry/typed.h"
#ifdef __CUDACC__
#include "philox/kernels/cuda/internal/fill_kernels.cuh"
#endif

namespace philox {
namespace internal {

template <typename D>
void RunTypedOnCuda(const D& distribution, const StateInput& state,
                    const AnyView& out, const Placement& where,
                    cudaStream_t stream, OnInvalid on_invalid) {
  CudaRunner own = nullptr;
  if constexpr (!kIsRegistered<ScalarsOf<D>>) {
#ifdef __CUDACC__
    own = FillOnCuda<ScalarsOf<D>, /*kRegistered=*/false>;
#else
    static_assert(sizeof(D) == 0,
                  "Compile this file with nvcc: the library has no kernel for "
                  "a distribution of your own.");
#endif
  }
  RunOnCuda(
      {ArgumentsOf(distribution), state, out, where, WorkspaceOf(distribution)},
      {AddressOf(stream), on_invalid}, own);
}

}  // namespace internal

namespace cuda {

// Fills `out`, and advances `state` by BlocksFor(distribution, global size).
template <typename D>
void Fill(const D& distribution, const Stateful& state, const OutputOf<D>& out,
          const Placement& where, cudaStream_t stream,
          OnInvalid on_invalid = OnInvalid::kError) {
  internal::RunTypedOnCuda(distribution, state, out, where, stream, on_invalid);
}
template <typename D>
void Fill(const D& distribution, const Stateful& state, const OutputOf<D>& out,
          cudaStream_t stream, OnInvalid on_invalid = OnInvalid::kError) {
  Fill(distribution, state, out, {}, stream, on_invalid);
}

// The same values, from a state that is only read.
template <typename D>
void FillAt(const D& distribution, const Stateless& state,
            const OutputOf<D>& out, const Placement& where, cudaStream_t stream,
            OnInvalid on_invalid = OnInvalid::kError) {
  internal::RunTypedOnCuda(distribution, state, out, where, stream, on_invalid);
}
template <typename D>
void FillAt(const D& distribution, const Stateless& state,
            const OutputOf<D>& out, cudaStream_t stream,
            OnInvalid on_invalid = OnInvalid::kError) {
  FillAt(distribution, state, out, {}, stream, on_invalid);
}

// Fills row b of `out` from state b as a fill of its own would, and advances
// each state. `out` is flat, or its first dimension counts the rows.
template <typename D>
void FillBatch(const D& distribution, DeviceStates states,
               const OutputOf<D>& out, cudaStream_t stream,
               OnInvalid on_invalid = OnInvalid::kError) {
  internal::RunTypedOnCuda(distribution,
                           StateInput::OfBatch(states.words, true).OnDevice(),
                           out, {}, stream, on_invalid);
}

// Only reads the states. With `positions`, in device memory, row b uses
// FoldIn(states[b], positions[b]), so any step of any request can be redone.
template <typename D>
void FillBatchAt(const D& distribution, ConstDeviceStates states,
                 const OutputOf<D>& out, const Positions& positions,
                 cudaStream_t stream,
                 OnInvalid on_invalid = OnInvalid::kError) {
  internal::RunTypedOnCuda(
      distribution,
      StateInput::OfBatch(states.words, false, positions).OnDevice(), out, {},
      stream, on_invalid);
}
template <typename D>
void FillBatchAt(const D& distribution, ConstDeviceStates states,
                 const OutputOf<D>& out, cudaStream_t stream,
                 OnInvalid on_invalid = OnInvalid::kError) {
  FillBatchAt(distribution, states, out, {}, stream, on_invalid);
}

// Builds the table of `row` in `memory`, which has CategoricalTableBytes.
template <typename T, typename Int>
CategoricalTable<Int> BuildTable(const Categorical<T, Int>& row,
                                 const Workspace& memory, cudaStream_t stream,
                                 OnInvalid on_invalid = OnInvalid::kError) {
  if (memory.data == nullptr) Refuse("memory is null");
  internal::RunOnCuda(
      {ArgumentsOf(row), StateInput::Of(State{}), {nullptr, 0, {}}, {}, memory},
      {internal::AddressOf(stream), on_invalid});
  return {memory};
}

}  // namespace cuda
}  // namespace philox

#endif  // PHILOX_KERNELS_CUDA_FILL_H_
