// The fillers for Poisson and binomial counts.

#ifndef PHILOX_KERNELS_CUDA_COUNT_FILLERS_CUH_
#define PHILOX_KERNELS_CUDA_COUNT_FILLERS_CUH_

#include <cstdint>

#include "philox/distributions/count_sampler.h"
#include "philox/kernels/cuda/fillers.cuh"
#include "philox/sampler.h"

namespace philox::internal {

template <typename D>
inline constexpr bool kSamplesCounts =
    kIsSame<SamplerOf<D>, CountSampler<math::Exact<double>>>;

// For a sampler that does not walk from zero, and so guesses by its series.
template <typename D>
struct SeriesFiller : ScalarFiller<D> {
  __device__ __forceinline__ auto Try(const Source& source, const Batch& batch,
                                      uint32_t block) const {
    ScalarFiller<D> known = *this;
    known.sampler.guesses_by_walk = false;
    return known.Try(source, batch, block);
  }
};

// For one that does: it looks the walk's result up in shared memory.
template <typename D>
struct TableFiller : ScalarFiller<D> {
  using Walk = WalkFromZero<math::Exact<double>>;
  static constexpr bool kFailsRarely = true;
  static constexpr int kUnroll = 4;

  __device__ void SetUp() const {
    const uint32_t each = kCells / blockDim.x;
    Walk walk = this->sampler.walk;
#pragma unroll 1
    for (uint32_t i = threadIdx.x * each; i < (threadIdx.x + 1) * each; ++i) {
      const uint32_t last = ((i + 1) << kCellBits) - 1;
      while (walk.HasNext() && StepOf(walk) < i << kCellBits) walk.Step();
      Cell cell = {StepOf(walk), walk.k};
      if (cell.step <= last && walk.HasNext()) {
        walk.Step();
        if (StepOf(walk) <= last) cell.count = kCrowded;
      }
      Cells()[i] = cell;
    }
    __syncthreads();
  }

  __device__ __forceinline__ auto Try(const Source& source,
                                      const Batch& /*batch*/,
                                      uint32_t /*block*/) const {
    BlockValues<D> values;
    bool failed = false;
#pragma unroll
    for (int slot = 0; slot < 4; ++slot) {
      const uint32_t word = source.words[slot];
      const Cell cell = Cells()[word >> kCellBits];
      const math::Exact<uint64_t> count =
          cell.count + (word > cell.step ? 1u : 0u);
      values[slot] = ToValue<typename D::Value>(this->sampler.ValueOf(count));
      failed |= word == cell.step || cell.count == kCrowded;
    }
    return Tried<BlockValues<D>>{values, failed};
  }

 private:
  // The words that share their top bits.
  struct alignas(8) Cell {
    uint32_t step;  // The next word that holds a step of the distribution.
    int count;      // Below that word; kCrowded if the cell has a second step.
  };
  static constexpr int kCellBits = 22;
  static constexpr uint32_t kCells = 1u << (32 - kCellBits);
  static constexpr int kCrowded = -2;

  __device__ static Cell* Cells() {
    __shared__ Cell cells[kCells];
    return cells;
  }
  // The conversion saturates.
  __device__ static uint32_t StepOf(const Walk& walk) {
    return __double2uint_rz((walk.cumulative * 0x1p32).raw);
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_COUNT_FILLERS_CUH_
