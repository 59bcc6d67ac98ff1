// A filler for Bernoulli's bools, which compares two slots an instruction.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_BERNOULLI_FILLER_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_BERNOULLI_FILLER_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/fillers.cuh"

namespace philox::internal {

template <typename D>
struct BernoulliFiller : ScalarFiller<D> {
  static constexpr bool kFailsRarely = true;
  static constexpr int kUnroll = 4;

  __device__ __forceinline__ auto Try(const Source& source,
                                      NoInputs /*none*/) const {
    constexpr uint32_t kOnes = 0x10001;
    // For a p of 1 this makes a tie where there is none, which Redo settles.
    const uint32_t digit = min(this->sampler.first_digit.raw, 0xFFFFu);
    const uint32_t minus_digit = (0 - digit & 0xFFFF) * kOnes;
    Block below;
    uint32_t nearest = kOnes;  // A half becomes 0 if a slot ties.
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      // For each half w: min(min(w, digit) - digit, 1) is 1 if w < digit, and
      // min(w - digit, nearest) is 0 if they are equal. The sums wrap.
      below[i] = __viaddmin_u16x2(__vminu2(source.words[i], digit * kOnes),
                                  minus_digit, kOnes);
      nearest = __viaddmin_u16x2(source.words[i], minus_digit, nearest);
    }
    constexpr uint32_t kLowBytes = 0x6420;
    return Tried<uint2>{{__byte_perm(below[0], below[1], kLowBytes),
                         __byte_perm(below[2], below[3], kLowBytes)},
                        nearest ^ kOnes};
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_BERNOULLI_FILLER_CUH_
