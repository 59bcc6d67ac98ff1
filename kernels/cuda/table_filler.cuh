// A filler for Poisson and binomial counts whose sampler walks from zero. It
// looks the walk's result up in shared memory.

#ifndef PHILOX_KERNELS_CUDA_TABLE_FILLER_CUH_
#define PHILOX_KERNELS_CUDA_TABLE_FILLER_CUH_

#include <cstdint>

#include "philox/distributions/count_sampler.h"
#include "philox/kernels/cuda/fillers.cuh"
#include "philox/sampler.h"

namespace philox::internal {

template <typename D>
inline constexpr bool kSamplesCounts =
    kIsSame<SamplerOf<D>, CountSampler<math::Exact<double>, false>> ||
    kIsSame<SamplerOf<D>, CountSampler<math::Exact<double>, true>>;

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
      const uint32_t first = i << kCellBits;
      const uint32_t last = first + kInCell;
      while (walk.HasNext() && StepOf(walk) < first) walk.Step();
      const uint32_t step = StepOf(walk);
      uint32_t cell = (walk.k << kCellBits) + kInCell - min(step, last);
      if (step <= last) {
        // Past the walk's end, as before a second step, Redo decides.
        const bool more = walk.HasNext();
        if (more) walk.Step();
        if (!more || StepOf(walk) <= last) cell = kCrowded - first;
      }
      Cells()[i] = cell;
    }
    __syncthreads();
  }

  __device__ __forceinline__ auto Try(const Source& source,
                                      NoInputs /*none*/) const {
    BlockValues<D> values;
    uint32_t all = 0;
    bool on_step = false;
#pragma unroll
    for (int slot = 0; slot < 4; ++slot) {
      const uint32_t word = source.words[slot];
      const uint32_t sum = word + Cells()[word >> kCellBits];
      values[slot] = ToValue<typename D::Value>(
          this->sampler.ValueOf(math::Exact<uint64_t>(sum >> kCellBits)));
      all |= sum;
      on_step |= (~sum & kInCell) == 0;
    }
    return Tried<BlockValues<D>>{values, on_step || all >= kCrowded};
  }

 private:
  // A cell serves the words that share their top bits. A word plus its cell has
  // the count in those bits, by a carry once the word is past the cell's step
  // of the distribution function. The low bits are all ones on the step itself.
  static constexpr int kCellBits = 22;
  static constexpr uint32_t kInCell = (1u << kCellBits) - 1;
  static constexpr uint32_t kCells = 1u << (32 - kCellBits);
  static constexpr uint32_t kCrowded = 1u << 31;  // No count is so large.

  __device__ static uint32_t* Cells() {
    __shared__ uint32_t cells[kCells];
    return cells;
  }
  // The conversion saturates.
  __device__ static uint32_t StepOf(const Walk& walk) {
    return __double2uint_rz((walk.cumulative * 0x1p32).raw);
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_TABLE_FILLER_CUH_
