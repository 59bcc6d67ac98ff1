// A filler for Poisson and binomial counts. Where the sampler would walk up the
// distribution function, it looks the walk's result up in shared memory.

#ifndef PHILOX_KERNELS_CUDA_COUNT_FILLER_CUH_
#define PHILOX_KERNELS_CUDA_COUNT_FILLER_CUH_

#include <cstdint>

#include "philox/distributions/count_sampler.h"
#include "philox/kernels/cuda/fillers.cuh"
#include "philox/sampler.h"

namespace philox::internal {

template <typename D>
inline constexpr bool kSamplesCounts =
    kIsSame<SamplerOf<D>, CountSampler<false>> ||
    kIsSame<SamplerOf<D>, CountSampler<true>>;

template <typename D>
struct CountFiller : ScalarFiller<D> {
  static constexpr int kUnroll = 2;

  __device__ void SetUp() const {
    if (!this->sampler.inverts) return;
    const uint32_t each = kCells / blockDim.x;
    CountInversion walk = this->sampler.inversion;
#pragma unroll 1
    for (uint32_t i = threadIdx.x * each; i < (threadIdx.x + 1) * each; ++i) {
      const uint32_t last = ((i + 1) << kCellBits) - 1;
      while (!walk.AtEnd() && StepOf(walk) < i << kCellBits) walk.Step();
      Cell cell = {StepOf(walk), walk.k};
      if (cell.step <= last && !walk.AtEnd()) {
        walk.Step();
        if (StepOf(walk) <= last) cell.count = kCrowded;
      }
      Cells()[i] = cell;
    }
    __syncthreads();
  }

  template <typename Use>
  __device__ __forceinline__ void Choose(const Use& use) const {
    this->sampler.inverts ? use(*this)
                          : use(static_cast<const ScalarFiller<D>&>(*this));
  }

  // It may fail where the walk would not. The second attempt only narrows the
  // uniform down, so it then gives the same count.
  template <typename Emit>
  __device__ __forceinline__ void Try(const Source& source,
                                      const Batch& /*batch*/,
                                      uint32_t /*block*/,
                                      const Emit& emit) const {
#pragma unroll
    for (int slot = 0; slot < 4; ++slot) {
      const uint32_t word = source.words[slot];
      const Cell cell = Cells()[word >> kCellBits];
      const math::Exact<uint64_t> count =
          cell.count + (word > cell.step ? 1u : 0u);
      emit(slot, ToValue<typename D::Value>(this->sampler.ValueOf(count)),
           word != cell.step && cell.count != kCrowded);
    }
  }

 private:
  // The words that share their top bits.
  struct alignas(8) Cell {
    uint32_t
        step;   // The first word, from the cell's first on, that holds a step.
    int count;  // Below that word; kCrowded if the cell has a second step.
  };
  static constexpr int kCellBits = 22;
  static constexpr uint32_t kCells = 1u << (32 - kCellBits);
  static constexpr int kCrowded = -2;

  __device__ static Cell* Cells() {
    __shared__ Cell cells[kCells];
    return cells;
  }
  // The conversion saturates.
  __device__ static uint32_t StepOf(const CountInversion& walk) {
    return __double2uint_rz((walk.cumulative * 0x1p32).raw);
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_COUNT_FILLER_CUH_
