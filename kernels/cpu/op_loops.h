// The inner loops of the ops, over any instruction set.

#ifndef PHILOX_KERNELS_CPU_OP_LOOPS_H_
#define PHILOX_KERNELS_CPU_OP_LOOPS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "philox/kernels/op_plans.h"
#include "philox/math/float16.h"
#include "philox/math/lanes.h"
#include "philox/ops/categorical.h"
#include "philox/ops/permutation.h"

namespace philox::internal {

template <typename Lane, typename Isa, typename T>
PHILOX_FORCE_INLINE math::Lanes<Lane, Isa> LoadBits(const T* from) {
  return math::Lanes<Lane, Isa>::Of(
      Isa::template Load<Lane>(reinterpret_cast<const UnsignedLike<T>*>(from)));
}

template <typename T, typename Isa>
PHILOX_FORCE_INLINE auto ToArray(const math::Lanes<T, Isa>& x) {
  Array<T, Isa::template kLanes<T>> lanes;
  Isa::Store(x.raw, lanes.elements);
  return lanes;
}

// Positions [first, first + count). It may write up to 64 more.
struct ShuffleLoop {
  template <typename Isa>
  PHILOX_FORCE_INLINE static void Run(Shuffle shuffle, Block key,
                                      uint64_t first, uint32_t count,
                                      uint64_t* out) {
    constexpr uint32_t kLanes = Isa::template kLanes<uint64_t>;
    uint64_t offsets[kLanes];
    for (uint32_t i = 0; i < kLanes; ++i) offsets[i] = i;
    for (uint32_t i = 0; i < count; i += kLanes) {
      const auto index = LoadBits<uint64_t, Isa>(offsets) + (first + i);
      Isa::Store(shuffle.At(key, Select(index < shuffle.n, index, 0)).raw,
                 out + i);
    }
  }
};

template <typename Map>
struct MapLoop {
  template <typename Isa>
  PHILOX_FORCE_INLINE static void Run(const void* erased, const void* noise,
                                      const void* in, uint32_t count,
                                      void* out) {
    using Lane = UnsignedLike<RealOf<typename Map::Input>>;
    constexpr uint32_t kLanes = Isa::template kLanes<Lane>;
    const Map map = *static_cast<const Map*>(erased);
    const auto* draws = static_cast<const typename Map::Noise::Value*>(noise);
    const auto* from = static_cast<const typename Map::Input*>(in);
    auto* to = static_cast<UnsignedLike<typename Map::Value>*>(out);
    uint32_t i = 0;
    for (; i + kLanes <= count; i += kLanes) {
      Isa::Store(map.Apply(LoadBits<Lane, Isa>(from + i),
                           LoadBits<Lane, Isa>(draws + i))
                     .raw,
                 to + i);
    }
    if constexpr (kLanes > 1) {
      Run<math::ScalarIsa>(erased, draws + i, from + i, count - i, to + i);
    }
  }
};

// A row's scale, and the running sum of its weights at the end of each chunk.
template <typename T>
struct RowSums {
  static constexpr uint32_t kMaxChunks = 1024;
  // A chunk of 1000 vectors or more would overflow WeightSum.
  static constexpr uint32_t kMaxChunkSize = kMaxCategories / kMaxChunks;
  using Real = RealOf<T>;

  CategoryRow<T> row;
  uint32_t size;
  uint32_t chunk_size;  // 0 asks for the scale alone.
  bool logits;
  Real temperature;

  // Results.
  RowScale<Real> scale;
  uint64_t ends[kMaxChunks];

  template <typename Isa>
  PHILOX_FORCE_INLINE static void Run(void* erased) {
    auto& self = *static_cast<RowSums*>(erased);
    self.scale = RowScale<Real>::For(self.template Peak<Isa>(), self.logits,
                                     self.temperature);
    if (!self.scale.valid || self.chunk_size == 0) return;
    uint64_t total = 0;
    for (uint32_t j = 0, c = 0; j < self.size; j += self.chunk_size) {
      total +=
          self.template Sum<Isa>(j, std::min(j + self.chunk_size, self.size));
      self.ends[c++] = total;
    }
  }

 private:
  template <typename Isa>
  static constexpr uint32_t kLanes = Isa::template kLanes<Real>;

  template <typename Isa>
  PHILOX_FORCE_INLINE bool HasVectors(uint32_t count) const {
    return kLanes<Isa> > 1 && row.stride == 1 && count >= kLanes<Isa>;
  }
  template <typename Isa>
  PHILOX_FORCE_INLINE auto LoadAt(uint32_t j) const {
    return math::RealFromBits<T>(
        LoadBits<UnsignedLike<Real>, Isa>(row.entries + j));
  }

  template <typename Isa>
  PHILOX_FORCE_INLINE RowPeak<math::Exact<Real>> Peak() const {
    using F = math::Lanes<Real, Isa>;
    RowPeak<math::Exact<Real>> peak;
    uint32_t j = 0;
    if (HasVectors<Isa>(size)) {
      RowPeak<F> peaks;
      for (; j + kLanes<Isa> <= size; j += kLanes<Isa>) {
        peaks.Add(LoadAt<Isa>(j), logits);
      }
      for (const Real top : ToArray(peaks.top)) peak.Add(top, true);
      peak.allowed = !F::Any(!peaks.allowed);
      peak.any_finite = F::Any(peaks.any_finite);
    }
    for (; j < size; ++j) peak.Add(row[j], logits);
    return peak;
  }

  template <typename Isa>
  PHILOX_FORCE_INLINE uint64_t Sum(uint32_t j, uint32_t end) const {
    const RowScale<Real> local = scale;
    uint64_t total = 0;
    if (HasVectors<Isa>(end - j)) {
      WeightSum<math::Lanes<UnsignedLike<Real>, Isa>> sum;
      for (; j + kLanes<Isa> <= end; j += kLanes<Isa>) {
        sum.Add(local.Fraction(LoadAt<Isa>(j)));
      }
      const auto high = ToArray(sum.high);
      const auto low = ToArray(sum.low);
      for (int i = 0; i < high.size(); ++i) total += sum.Total(high[i], low[i]);
    }
    for (; j < end; ++j) total += local.Weight(row[j]);
    return total;
  }
};

// Those loops, compiled for one instruction set by `Target::Run<Loop>`.
struct OpLoops {
  void (*shuffle)(Shuffle, Block, uint64_t, uint32_t, uint64_t*);
  std::array<void (*)(const void*, const void*, const void*, uint32_t, void*),
             Maps::kSize>
      maps;
  std::array<void (*)(void*), RealTypes::kSize> row_sums;

  template <typename Target>
  static constexpr OpLoops For() {
    return For<Target>(Maps{}, RealTypes{});
  }

 private:
  template <typename Target, typename... Ms, typename... Ts>
  static constexpr OpLoops For(TypeList<Ms...> /*maps*/,
                               TypeList<Ts...> /*types*/) {
    return {Target::template Run<ShuffleLoop>,
            {Target::template Run<MapLoop<Ms>>...},
            {Target::template Run<RowSums<Ts>>...}};
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_OP_LOOPS_H_
