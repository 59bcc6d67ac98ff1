// cuRAND's device API for Philox, under its own names, for a GPU or any CPU.
//
//   #include <philox/compat/curand_kernel.h>  // In place of <curand_kernel.h>.
//   using namespace philox::compat;
//
//   curandStatePhilox4_32_10_t state;
//   curand_init(seed, thread, 0, &state);
//   float4 noise = curand_normal4(&state);
//
// Integers and uniforms equal cuRAND's bit for bit, and so does the state's
// layout. Normals differ in their last bits, because cuRAND's depend on the
// hardware and these are the same everywhere.

#ifndef PHILOX_COMPAT_CURAND_KERNEL_H_
#define PHILOX_COMPAT_CURAND_KERNEL_H_

#include "philox/block.h"
#include "philox/compat/box_muller.h"
#include "philox/compat/vector_types.h"  // IWYU pragma: export
#include "philox/engine.h"
#include "philox/math/lanes.h"
#include "philox/math/unit_interval.h"
#include "philox/portability.h"
#include "philox/state.h"

namespace philox {

// NOLINTBEGIN(readability-identifier-naming): cuRAND's names.
namespace compat {

struct curandStatePhilox4_32_10 {
  uint4 ctr;     // Of the block that holds the next word.
  uint4 output;  // That block.
  uint2 key;
  unsigned STATE;  // The next word's place in it.
  // Whether the second normal of a pair is waiting, and its value.
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

}  // namespace compat
// NOLINTEND(readability-identifier-naming)

namespace internal::curand {

using CurandState = compat::curandStatePhilox4_32_10;

PHILOX_FORCE_INLINE Block WordsOf(const uint4& v) {
  return {v.x, v.y, v.z, v.w};
}
PHILOX_FORCE_INLINE uint4 VectorOf(const Block& words) {
  return {words[0], words[1], words[2], words[3]};
}

PHILOX_FORCE_INLINE State StateOf(const CurandState& state) {
  return {ToUint128(WordsOf(state.ctr)), Join(state.key.x, state.key.y)};
}

PHILOX_FORCE_INLINE void SkipBlocks(CurandState& state, Uint128 blocks) {
  const State moved = Skip(StateOf(state), blocks);
  state.ctr = VectorOf(ToBlock(moved.counter));
  state.output = VectorOf(BlockAt(moved, 0));
}

PHILOX_FORCE_INLINE float Uniform(uint32_t x) {
  return math::UnitAboveZero(math::Exact<uint32_t>(x)).raw;
}

PHILOX_FORCE_INLINE double Uniform(uint32_t x, uint32_t y) {
  const math::Exact<uint64_t> bits = x ^ uint64_t { y } << 21;
  return Fma(math::SignedToFloat(bits), 0x1p-53, 0x1p-54).raw;
}

// A uniform of exactly 1 gives a radius of 0, which Sqrt does not take.
template <typename Pair, typename T>
PHILOX_FORCE_INLINE Pair NormalPair(math::Exact<T> u, math::Exact<T> angle,
                                    TwoParts<T> unit) {
  if (u == 1) return {0, 0};
  const auto pair = PeerBoxMuller(u, angle, unit);
  return {pair[0].raw, pair[1].raw};
}

PHILOX_FORCE_INLINE float2 Normals(uint32_t x, uint32_t y) {
  constexpr float kStep = 0x1.921fb6p-30f;  // 2 pi / 2^32.
  // Fused, as in cuRAND on a GPU.
  const auto angle =
      Fma(math::ToFloat(math::Exact<uint32_t>(y)), kStep, kStep / 2);
  return NormalPair<float2, float>(Uniform(x), angle,
                                   QuarterTurnsPerRadian<float>());
}

PHILOX_FORCE_INLINE double2 Normals(const uint4& w) {
  return NormalPair<double2, double>(Uniform(w.x, w.y), Uniform(w.z, w.w),
                                     {4, 0});
}

// One of a pair that `draw` makes; the other waits for the next call.
template <typename T, typename DrawPair>
PHILOX_FORCE_INLINE T OneOfPair(int& waiting, T& extra, const DrawPair& draw) {
  waiting = waiting == 1 ? 0 : 1;
  if (waiting == 0) return extra;
  const auto pair = draw();
  extra = pair.y;
  return pair.x;
}

}  // namespace internal::curand

// NOLINTBEGIN(readability-identifier-naming): cuRAND's names.
namespace compat {

// Skips `words` words.
PHILOX_DEVICE_INLINE void skipahead(uint64_t words,
                                    curandStatePhilox4_32_10_t* state) {
  const unsigned spill = state->STATE + words % 4;
  state->STATE = spill % 4;
  internal::curand::SkipBlocks(*state, words / 4 + spill / 4);
}

// Skips `n` subsequences of 2^64 blocks.
PHILOX_DEVICE_INLINE void skipahead_sequence(
    uint64_t n, curandStatePhilox4_32_10_t* state) {
  internal::curand::SkipBlocks(*state, {0, n});
}

// Starts `offset` words into Subsequence(State::FromSeed(seed), subsequence).
PHILOX_DEVICE_INLINE void curand_init(uint64_t seed, uint64_t subsequence,
                                      uint64_t offset,
                                      curandStatePhilox4_32_10_t* state) {
  *state = {};
  state->ctr = internal::curand::VectorOf(internal::ToBlock({0, subsequence}));
  state->key = {internal::Low(seed), internal::High(seed)};
  skipahead(offset, state);
}

PHILOX_DEVICE_INLINE unsigned curand(curandStatePhilox4_32_10_t* state) {
  const uint32_t word = internal::Pick(internal::curand::WordsOf(state->output),
                                       static_cast<int>(state->STATE));
  state->STATE = (state->STATE + 1) % 4;
  if (state->STATE == 0) internal::curand::SkipBlocks(*state, 1);
  return word;
}

// The next four words, whether or not they start a block.
PHILOX_DEVICE_INLINE uint4 curand4(curandStatePhilox4_32_10_t* state) {
  const uint4 a = state->output;
  internal::curand::SkipBlocks(*state, 1);
  const uint4 b = state->output;
  return internal::Pick<uint4, 4>(
      {{a, {a.y, a.z, a.w, b.x}, {a.z, a.w, b.x, b.y}, {a.w, b.x, b.y, b.z}}},
      static_cast<int>(state->STATE));
}

// Uniforms lie in (0, 1].
PHILOX_DEVICE_INLINE float curand_uniform(curandStatePhilox4_32_10_t* state) {
  return internal::curand::Uniform(curand(state));
}

PHILOX_DEVICE_INLINE float4 curand_uniform4(curandStatePhilox4_32_10_t* state) {
  using internal::curand::Uniform;
  const uint4 w = curand4(state);
  return {Uniform(w.x), Uniform(w.y), Uniform(w.z), Uniform(w.w)};
}

// Has only 32 random bits. The two- and four-value forms have 53.
PHILOX_DEVICE_INLINE double curand_uniform_double(
    curandStatePhilox4_32_10_t* state) {
  return Fma(math::Exact<double>(curand(state)), 0x1p-32, 0x1p-32).raw;
}

PHILOX_DEVICE_INLINE double2
curand_uniform2_double(curandStatePhilox4_32_10_t* state) {
  using internal::curand::Uniform;
  const uint4 w = curand4(state);
  return {Uniform(w.x, w.y), Uniform(w.z, w.w)};
}

// Returns a double4.
PHILOX_DEVICE_INLINE auto curand_uniform4_double(
    curandStatePhilox4_32_10_t* state) {
  const double2 first = curand_uniform2_double(state);
  return internal::Concatenate(first, curand_uniform2_double(state));
}

PHILOX_DEVICE_INLINE float2 curand_normal2(curandStatePhilox4_32_10_t* state) {
  const uint32_t x = curand(state);
  return internal::curand::Normals(x, curand(state));
}

PHILOX_DEVICE_INLINE float4 curand_normal4(curandStatePhilox4_32_10_t* state) {
  const uint4 w = curand4(state);
  const float2 a = internal::curand::Normals(w.x, w.y);
  const float2 b = internal::curand::Normals(w.z, w.w);
  return {a.x, a.y, b.x, b.y};
}

PHILOX_DEVICE_INLINE double2
curand_normal2_double(curandStatePhilox4_32_10_t* state) {
  return internal::curand::Normals(curand4(state));
}

// Returns a double4.
PHILOX_DEVICE_INLINE auto curand_normal4_double(
    curandStatePhilox4_32_10_t* state) {
  const double2 first = curand_normal2_double(state);
  return internal::Concatenate(first, curand_normal2_double(state));
}

// Single normals are made in pairs. The second waits in the state, whatever
// other calls come between.
PHILOX_DEVICE_INLINE float curand_normal(curandStatePhilox4_32_10_t* state) {
  return internal::curand::OneOfPair(state->boxmuller_flag,
                                     state->boxmuller_extra,
                                     [&] { return curand_normal2(state); });
}

PHILOX_DEVICE_INLINE double curand_normal_double(
    curandStatePhilox4_32_10_t* state) {
  return internal::curand::OneOfPair(
      state->boxmuller_flag_double, state->boxmuller_extra_double,
      [&] { return curand_normal2_double(state); });
}

// Not in cuRAND: an engine that goes on with the words of `state`.
PHILOX_DEVICE_INLINE Engine ToEngine(const curandStatePhilox4_32_10_t& state) {
  return Engine(internal::curand::StateOf(state), state.STATE);
}

}  // namespace compat
// NOLINTEND(readability-identifier-naming)

}  // namespace philox

#endif  // PHILOX_COMPAT_CURAND_KERNEL_H_
