// Runs samplers on vectors of parameters. Included once for each instruction
// set, after simd_retries-inl.h.

#include <cstddef>
#include <cstdint>

#include "hwy/highway.h"
#include "philox/kernels/cpu/scalar_kernel.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/kernels/lane_parameters.h"
#include "philox/sampler.h"

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

// The words of a tile's first attempts. Retry blocks are made when first
// needed.
template <typename S>
class FirstAttempts {
 public:
  FirstAttempts(const Block* words, const TileKeys& keys, uint32_t blocks)
      : words_(words), keys_(keys), blocks_(blocks) {}

  auto At(size_t slot, int count) {
    using Lane = typename S::Lane;
    for (; ready_ < count; ++ready_) MakeRetries();
    AttemptWords<Simd<Lane>, S::kMaxWords, kGuesses<S>> attempt;
    PHILOX_UNROLL
    for (int t = 0; t < S::kMaxWords; ++t) {
      attempt.words[t] = LoadSlots<Lane, typename S::Word>(
          t != 0 && t < count ? retries_[t] : words_, slot);
    }
    attempt.attempt = 0;
    return attempt;
  }

 private:
  HWY_NOINLINE void MakeRetries() {
    Gathered(words_, keys_, ready_, blocks_, retries_[ready_]);
  }

  HWY_ALIGN Block retries_[S::kMaxWords][kTileBlocks];
  const Block* words_;
  const TileKeys& keys_;
  uint32_t blocks_;
  int ready_ = 1;
};

// A direct sampler's variates as they are.
template <typename S, typename T>
struct Unshaped : S {
  using Value = T;

  template <typename F>
  F Shape(F variate) const {
    return variate;
  }
};

template <typename D>
HWY_FLATTEN void TransformArrays(const void* erased, const Block* words,
                                 const TileKeys& keys, uint32_t blocks,
                                 void* out) {
  using T = LaneParameter<D>;
  constexpr bool kDirect = kKindOf<D> == SamplerKind::kDirect;
  const auto& tile = *static_cast<const TileParameters*>(erased);
  const auto scalars = ParametersOf(Unerase<D>(tile.distribution));
  Leftovers<D> left;
  const auto for_each_vector = [&](const auto& sample) HWY_ATTR {
    for (size_t i = 0; i < blocks * kValuesPerBlock<D>; i += Isa::kLanes<T>) {
      Array<Simd<T>, kLaneParameters<D>> lanes;
      PHILOX_UNROLL
      for (int p = 0; p < kLaneParameters<D>; ++p) {
        const auto* array = static_cast<const T*>(tile.arrays[p]);
        lanes[p] = array == nullptr ? scalars[p]
                                    : Simd<T>::Of(Isa::Load<T>(array + i));
      }
      const auto plain = LaneChecker<D, Simd<T>>::Plain(lanes);
      const auto trial = sample(D::PrepareLanes(lanes), i);
      StoreValues<typename D::Value>(trial.value, out, i);
      left.Add(i, trial.accepted && plain);
    }
  };
  if constexpr (kDirect) {
    HWY_ALIGN T variates[kTileBlocks * kValuesPerBlock<D>];
    const Unshaped<SamplerOf<D>, T> unshaped = {};
    TransformDirect<Unshaped<SamplerOf<D>, T>>(&unshaped, words, keys, blocks,
                                               variates);
    for_each_vector([&](const auto& sampler, size_t i) HWY_ATTR {
      return Trial<Simd<T>>{
          sampler.Shape(Simd<T>::Of(Isa::Load<T>(variates + i))), true};
    });
  } else {
    FirstAttempts<SamplerOf<D>> attempts(words, keys, blocks);
    for_each_vector([&](const auto& sampler, size_t i) HWY_ATTR {
      return sampler.Attempt(attempts.At(i, WordsOfFirstTry(sampler)));
    });
  }
  if (left.count != 0) {
    RedoTile<D>(tile, words, keys, left.slots, left.count, out);
  }
}

template <typename D>
constexpr Transform ArrayTransformOf() {
  if constexpr (kLaneParameters<D> == 0) {
    return nullptr;
  } else {
    static_assert(kLaneParameters<D> <= TileParameters::kMost);
    return TransformArrays<D>;
  }
}

template <typename... Ds>
Transform FindArrayTransform(int index, TypeList<Ds...> /*list*/) {
  static constexpr Transform kTransforms[] = {ArrayTransformOf<Ds>()...};
  return kTransforms[index];
}

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
