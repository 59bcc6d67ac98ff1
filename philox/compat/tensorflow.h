// TensorFlow's streams: its seeds, its Generator and its distributions.
//
//   namespace tf = philox::compat::tensorflow;
//
//   // tf.random.stateless_normal([n], seed=[1, 2])
//   philox::cpu::FillAt(tf::Normal<float>{}, tf::FromSeedPair(1, 2), {x, n});
//
//   // g = tf.random.Generator.from_seed(42); g.uniform([n])
//   philox::State g = tf::GeneratorFromSeed(42);
//   philox::cpu::Fill(tf::Uniform<float>{}, g, {x, n});
//
// A Generator's state variable, and the key and counter of a stateless V2 op,
// are already in this library's layout: pass them as they are.

#ifndef PHILOX_COMPAT_TENSORFLOW_H_
#define PHILOX_COMPAT_TENSORFLOW_H_

#include "philox/compat/tensorflow_distributions.h"  // IWYU pragma: export
#include "philox/state.h"

namespace philox::compat::tensorflow {

// The key and counter that the stateless ops make of `seed=[s0, s1]`.
PHILOX_DEVICE_INLINE constexpr State FromSeedPair(int64_t s0, int64_t s1) {
  const State scrambler = {
      {static_cast<uint64_t>(s0), static_cast<uint64_t>(s1)},
      0x02461e293ec8f720};
  const Uint128 mixed = internal::ToUint128(BlockAt(scrambler, 0));
  return {{0, mixed.high}, mixed.low};
}

// Row `i` of stateless_split(seed). Int is the seed's dtype: int32 or int64.
template <typename Int>
PHILOX_DEVICE_INLINE Array<Int, 2> StatelessSplit(const Array<Int, 2>& seed,
                                                  uint64_t i) {
  const State state = FromSeedPair(seed[0], seed[1]);
  return {ValueAt(UniformFullInt<Int>{}, state, 2 * i),
          ValueAt(UniformFullInt<Int>{}, state, 2 * i + 1)};
}

// stateless_fold_in(seed, data). The result has the dtype of `data`.
template <typename Int, typename Data>
PHILOX_DEVICE_INLINE Array<Data, 2> StatelessFoldIn(const Array<Int, 2>& seed,
                                                    Data data) {
  return {ValueAt(UniformFullInt<Data>{}, FromSeedPair(seed[0], seed[1]), 0),
          data};
}

// Generator.from_seed(seed + key * 2^128). The seed sets the counter, so seed
// 1 is seed 0 one block later.
PHILOX_DEVICE_INLINE constexpr State GeneratorFromSeed(Uint128 seed,
                                                       uint64_t key = 0) {
  return {seed, key};
}

// Generator.skip(elements): advances `generator`, and returns it as it was.
PHILOX_DEVICE_INLINE constexpr State GeneratorSkip(State& generator,
                                                   uint64_t elements) {
  using internal::High;
  using internal::Low;
  const State before = generator;
  const uint64_t blocks = elements * kBlocksPerElement;
  generator = Skip(before, blocks);
  // TensorFlow adds the lowest word's carry to the amount's upper half, and
  // loses it if that overflows.
  if (High(blocks) == ~0u && Low(generator.counter.low) < Low(blocks)) {
    generator.counter.high = before.counter.high;
  }
  return before;
}

// Generator.split(count). The children's keys are also the first row of
// Generator.make_seeds(count), whose second row is zeros.
PHILOX_DEVICE_INLINE void GeneratorSplit(State& generator, State* children,
                                         size_t count) {
  const UniformFullInt<uint64_t> keys = {};
  const State before = generator;
  generator = Skip(before, BlocksFor(keys, count));
  for (size_t i = 0; i < count; ++i) {
    children[i] = State::FromSeed(ValueAt(keys, before, i));
  }
}

}  // namespace philox::compat::tensorflow

#endif  // PHILOX_COMPAT_TENSORFLOW_H_
