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
      const auto plain = KeepValidLanes<D>(lanes);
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
    const OffStack<FirstAttempts<SamplerOf<D>>> attempts(words, keys, blocks);
    for_each_vector([&](const auto& sampler, size_t i) HWY_ATTR {
      return sampler.Attempt(attempts->At(i, WordsOfFirstTry(sampler)));
    });
  }
  if (left.count != 0) {
    RedoTile<D>(tile, words, keys, left.slots, left.count, out);
  }
}

// The `read` of entries `first`, `first + 1` and so on of parameter arrays.
template <typename D>
struct ReadEntries {
  D& scalars;
  const void* const* arrays;  // Null for a parameter that is a scalar.
  size_t first;

  template <typename T>
  Simd<T> operator()(const T& member) const {
    const T* const array = ArrayOf(member);
    return array == nullptr ? member : Simd<T>::Of(Isa::Load<T>(array + first));
  }
  template <typename T>
  ComplexLanes<Simd<T>> operator()(const Complex<T>& member) const {
    ComplexLanes<Simd<T>> lanes = {member.re, member.im};
    if (const Complex<T>* const array = ArrayOf(member)) {
      Isa::LoadPairs(&array[first].re, lanes.re.raw, lanes.im.raw);
    }
    return lanes;
  }
  Simd<uint64_t> operator()(const bool& member) const {
    const bool* const array = ArrayOf(member);
    return array == nullptr ? Simd<uint64_t>(member ? 1 : 0)
                            : LoadSlots<uint64_t, uint8_t>(array, first);
  }

 private:
  template <typename T>
  const T* ArrayOf(const T& member) const {
    return static_cast<const T*>(arrays[IndexOfMember(scalars, &member)]);
  }
};

// A `require` that only notes whether any lane broke a rule.
struct AnyBroken {
  bool any = false;

  void operator()(bool holds, const char* /*rule*/) { any |= !holds; }
  template <typename Mask>
  void operator()(const Mask& holds, const char* /*rule*/) {
    any |= Isa::Any(!holds);
  }
};

template <typename D>
HWY_FLATTEN bool AreEntriesValid(const TileParameters& tile, size_t count) {
  D scalars = Unerase<D>(tile.distribution);
  // A distribution's parameters all have lanes of one width.
  size_t lanes = Isa::kLanes<float>;
  const auto find_lanes = [&](const char* /*name*/, auto parameter,
                              const auto& /*limits*/) {
    if (alignof(decltype(parameter)) == 8) lanes = Isa::kLanes<double>;
  };
  VisitParameters(scalars, find_lanes);
  AnyBroken broken;
  for (size_t i = 0; i < count; i += lanes) {
    const ReadEntries<D> read = {scalars, tile.arrays, i};
    RequireLimits(scalars, read, broken);
    RequireConstraints(scalars, read, broken);
  }
  return !broken.any;
}

template <typename... Ds>
EntryCheck FindEntryCheck(int index, TypeList<Ds...> /*list*/) {
  static constexpr EntryCheck kChecks[] = {AreEntriesValid<Ds>...};
  return kChecks[index];
}

template <typename D>
constexpr Transform ArrayTransformOf() {
  if constexpr (kLaneParameters<D> == 0) {
    return nullptr;
  } else {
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
