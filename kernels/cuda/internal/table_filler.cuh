// A filler for Poisson and binomial counts whose sampler walks from zero. It
// looks the walk's result up in shared memory.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_TABLE_FILLER_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_TABLE_FILLER_CUH_

#include <cstdint>

#include "philox/draw.h"
#include "philox/kernels/cuda/internal/fillers.cuh"

namespace philox::internal {

// An edge is the uniform at which the count goes up by one. Each thread block
// lists the edges, as the first words that they fall in, and then builds a
// table of cells from them: the guide table of Chen and Asau (1974). A word
// that an edge falls in needs the second word too, and is left to the sampler
// itself.
template <typename D>
struct TableFiller : ScalarFiller<D> {
  using Walk = decltype(SamplerOf<D>::walk);
  static constexpr bool kFailsRarely = true;
  static constexpr int kUnroll = 4;

  __device__ void SetUp() const {
    if (threadIdx.x < kWarpSize) {
      for (uint32_t k = threadIdx.x; k < kEdges; k += kWarpSize) {
        Edges()[k] = UINT32_MAX;
      }
      __syncwarp();
#pragma unroll 1
      for (Walk walk = this->sampler.walk; threadIdx.x == 0 && walk.HasNext();
           walk.Step()) {
        // The conversion saturates.
        Edges()[walk.k] = __double2uint_rz((walk.cumulative * 0x1p32).raw);
        if (Edges()[walk.k] == UINT32_MAX) break;
      }
    }
    __syncthreads();
    const uint32_t each = kCells / blockDim.x;
    uint32_t count = CountAt(threadIdx.x * each << kInCellBits);
#pragma unroll 1
    for (uint32_t i = threadIdx.x * each; i < (threadIdx.x + 1) * each; ++i) {
      const uint32_t first = i << kInCellBits;
      const uint32_t last = first + kInCell;
      while (Edges()[count] < first) ++count;
      Cells()[i] =
          Edges()[count + 1] <= last
              ? kCrowded - first
              : (count << kInCellBits) + kInCell - min(Edges()[count], last);
    }
    __syncthreads();
  }

  __device__ __forceinline__ auto Try(const Source& source,
                                      NoInputs /*none*/) const {
    BlockValues<D> values;
    uint32_t all = 0;
    bool on_edge = false;
#pragma unroll
    for (int slot = 0; slot < 4; ++slot) {
      const uint32_t word = source.words[slot];
      const uint32_t sum = word + Cells()[word >> kInCellBits];
      values[slot] = ValueOf(sum >> kInCellBits);
      all |= sum;
      on_edge |= (~sum & kInCell) == 0;
    }
    return Tried<BlockValues<D>>{values, on_edge || all >= kCrowded};
  }

  template <bool kKnownToFail>
  __device__ __forceinline__ auto Redo(const Source& source,
                                       const WarpTile& tile,
                                       uint32_t offset) const {
    const uint32_t word = Pick(source.words, offset % 4);
    const uint32_t count = CountAt(word);
    return Edges()[count] == word
               ? ScalarFiller<D>::template Redo<kKnownToFail>(source, tile,
                                                              offset)
               : ValueOf(count);
  }

 private:
  __device__ __forceinline__ auto ValueOf(uint32_t count) const {
    return ToValue<typename D::Value>(
        this->sampler.ValueOf(math::Exact<uint64_t>(count)));
  }

  // Entry k is the word within which the count steps up from k.
  static constexpr uint32_t kEdges = 128;
  static_assert(kEdges > Walk::kLongest + 1);
  __device__ static uint32_t* Edges() {
    __shared__ uint32_t edges[kEdges];
    return edges;
  }
  // The count of the word's lowest uniform, by binary search.
  __device__ static uint32_t CountAt(uint32_t word) {
    uint32_t count = 0;
#pragma unroll
    for (uint32_t apart = kEdges / 2; apart != 0; apart /= 2) {
      if (Edges()[count + apart - 1] < word) count += apart;
    }
    return count;
  }

  // A cell serves the words that share their top bits. A word plus its cell has
  // the count in those bits, by a carry once the word is past the cell's
  // edge. The low bits are all ones on the edge itself. If the count steps
  // from 3 to 4 at word e, the cell is (3 << kInCellBits) + kInCell - e.
  static constexpr int kInCellBits = 22;
  static constexpr uint32_t kInCell = (1u << kInCellBits) - 1;
  static constexpr uint32_t kCells = 1u << (32 - kInCellBits);
  // The sum for a cell of two edges or more.
  static constexpr uint32_t kCrowded = 1u << 31;

  __device__ static uint32_t* Cells() {
    __shared__ uint32_t cells[kCells];
    return cells;
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_TABLE_FILLER_CUH_
