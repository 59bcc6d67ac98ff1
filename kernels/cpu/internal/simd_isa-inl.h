// The lane operations of philox/math/lanes.h on Highway's vectors. Included
// once for each instruction set, so it has no guard.
//
// The math is compiled for the baseline CPU but always inlined. It lands in a
// kernel that has this target's attributes, and these inline into it there.

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hwy/highway.h"
#include "philox/kernels/cpu/internal/tuning.h"
#include "philox/math/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Tag = hn::ScalableTag<T>;

// Evaluates `expression` for each register i, and returns the results as Type.
#undef PHILOX_EACH
#define PHILOX_EACH(Type, expression)                          \
  Type result;                                                 \
  PHILOX_UNROLL                                                \
  for (int i = 0; i < kCount; ++i) result.r[i] = (expression); \
  return result

template <typename T, int kCount>
struct Registers {
  hn::Vec<Tag<T>> r[kCount];
};

template <typename Unsigned, int kCount>
struct Masks {
  hn::Mask<Tag<Unsigned>> r[kCount];

  Masks() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): scalars mix with lanes.
  Masks(bool value) {
    for (auto& mask : r) mask = hn::FirstN(Tag<Unsigned>(), value ? 64 : 0);
  }
  Masks operator&&(const Masks& b) const {
    PHILOX_EACH(Masks, hn::And(r[i], b.r[i]));
  }
  Masks operator||(const Masks& b) const {
    PHILOX_EACH(Masks, hn::Or(r[i], b.r[i]));
  }
  Masks operator!() const { PHILOX_EACH(Masks, hn::Not(r[i])); }
};

// Each value is kCount registers. That interleaves independent chains of
// instructions, which hides their latency.
template <int kCount>
struct SimdIsa {
  template <typename T>
  using Vector = Registers<T, kCount>;
  template <typename Unsigned>
  using Mask = Masks<Unsigned, kCount>;
  static constexpr bool kMixesWidths = false;
  // Its doubles have as many lanes as this one's floats.
  using Wider = SimdIsa<2 * kCount>;
  // For code that keeps too many values to have several registers for each.
  using Narrowest = SimdIsa<1>;
  template <typename T>
  using V = Vector<T>;
  template <typename T>
  using M = Mask<UnsignedLike<T>>;

  template <typename T>
  static constexpr size_t kLanesPerRegister = hn::MaxLanes(Tag<T>());
  template <typename T>
  static constexpr size_t kLanes = kCount* kLanesPerRegister<T>;

  template <typename T>
  static V<T> Broadcast(T a) {
    PHILOX_EACH(V<T>, hn::Set(Tag<T>(), a));
  }

  template <typename T>
  static V<T> Add(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::Add(a.r[i], b.r[i]));
  }
  template <typename T>
  static V<T> Sub(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::Sub(a.r[i], b.r[i]));
  }
  // Stays unfused because this file is built with -ffp-contract=off.
  template <typename T>
  static V<T> Mul(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::Mul(a.r[i], b.r[i]));
  }
  template <typename T>
  static V<T> Div(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::Div(a.r[i], b.r[i]));
  }
  template <typename T>
  static V<T> Fma(const V<T>& a, const V<T>& b, const V<T>& c) {
    static_assert(HWY_NATIVE_FMA);
    PHILOX_EACH(V<T>, hn::MulAdd(a.r[i], b.r[i], c.r[i]));
  }
  template <typename T>
  static V<T> Sqrt(const V<T>& a) {
    PHILOX_EACH(V<T>, hn::Sqrt(a.r[i]));
  }
  template <typename T>
  static V<T> Negate(const V<T>& a) {
    PHILOX_EACH(V<T>, hn::Neg(a.r[i]));
  }
  template <typename T>
  static V<T> Abs(const V<T>& a) {
    PHILOX_EACH(V<T>, hn::Abs(a.r[i]));
  }
  template <typename T>
  static V<T> Min(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::Min(a.r[i], b.r[i]));
  }
  template <typename T>
  static V<T> Max(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::Max(a.r[i], b.r[i]));
  }

  template <typename T>
  static V<T> And(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::And(a.r[i], b.r[i]));
  }
  template <typename T>
  static V<T> Or(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::Or(a.r[i], b.r[i]));
  }
  template <typename T>
  static V<T> Xor(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::Xor(a.r[i], b.r[i]));
  }
  template <typename T>
  static V<T> ShiftLeft(const V<T>& a, int bits) {
    PHILOX_EACH(V<T>, hn::ShiftLeftSame(a.r[i], bits));
  }
  template <typename T>
  static V<T> ShiftRight(const V<T>& a, int bits) {
    PHILOX_EACH(V<T>, hn::ShiftRightSame(a.r[i], bits));
  }
  template <typename T>
  static V<T> Remainder(const V<T>& a, const V<T>& b) {
    T dividends[kLanes<T>];
    T divisors[kLanes<T>];
    Store(a, dividends);
    Store(b, divisors);
    for (size_t i = 0; i < kLanes<T>; ++i) dividends[i] %= divisors[i];
    return Load<T>(dividends);
  }
  static V<uint64_t> MulLowHalves(const V<uint64_t>& a, const V<uint64_t>& b) {
    const Tag<uint32_t> words;
    PHILOX_EACH(V<uint64_t>, hn::MulEven(hn::BitCast(words, a.r[i]),
                                         hn::BitCast(words, b.r[i])));
  }

  template <typename T>
  static M<T> Less(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(M<T>,
                hn::RebindMask(Tag<UnsignedLike<T>>(), hn::Lt(a.r[i], b.r[i])));
  }
  template <typename T>
  static M<T> LessEqual(const V<T>& a, const V<T>& b) {
    if constexpr (kIsFloat<T>) {
      PHILOX_EACH(
          M<T>, hn::RebindMask(Tag<UnsignedLike<T>>(), hn::Le(a.r[i], b.r[i])));
    } else {
      return !Less(b, a);
    }
  }
  template <typename T>
  static M<T> Equal(const V<T>& a, const V<T>& b) {
    PHILOX_EACH(M<T>,
                hn::RebindMask(Tag<UnsignedLike<T>>(), hn::Eq(a.r[i], b.r[i])));
  }
  template <typename T>
  static V<T> Select(const M<T>& mask, const V<T>& a, const V<T>& b) {
    PHILOX_EACH(V<T>, hn::IfThenElse(hn::RebindMask(Tag<T>(), mask.r[i]),
                                     a.r[i], b.r[i]));
  }

  template <typename Unsigned>
  static bool Any(const Mask<Unsigned>& mask) {
    auto any = mask.r[0];
    for (int i = 1; i < kCount; ++i) any = hn::Or(any, mask.r[i]);
    return !hn::AllFalse(Tag<Unsigned>(), any);
  }

  template <typename To, typename From>
  static V<To> Reinterpret(const V<From>& a) {
    PHILOX_EACH(V<To>, hn::BitCast(Tag<To>(), a.r[i]));
  }
  template <typename To, typename From>
  static V<To> Convert(const V<From>& a) {
    PHILOX_EACH(V<To>, hn::ConvertTo(Tag<To>(), a.r[i]));
  }

  // These two go through memory. Only the work of a Prepare needs them.
  static Registers<double, 2 * kCount> Widen(const V<float>& a) {
    float floats[kLanes<float>];
    Store(a, floats);
    return Wider::template Load<double>(floats);
  }
  static auto Narrow(const V<double>& a) {
    const hn::Rebind<float, Tag<double>> tag;
    float floats[kLanes<double>];
    for (int i = 0; i < kCount; ++i) {
      hn::StoreU(hn::DemoteTo(tag, a.r[i]), tag,
                 floats + i * kLanesPerRegister<double>);
    }
    return SimdIsa<kCount / 2>::template Load<float>(floats);
  }

  template <typename T, typename From>
  static V<T> Load(const From* from) {
    const hn::Rebind<From, Tag<T>> tag;
    constexpr size_t kStep = kLanesPerRegister<T>;
    if constexpr (sizeof(From) == sizeof(T)) {
      PHILOX_EACH(V<T>, hn::LoadU(tag, from + i * kStep));
    } else if constexpr (sizeof(From) < 4 && sizeof(T) == 8) {
      const hn::Rebind<uint32_t, Tag<T>> halfway;
      PHILOX_EACH(
          V<T>, hn::PromoteTo(
                    Tag<T>(),
                    hn::PromoteTo(halfway, hn::LoadU(tag, from + i * kStep))));
    } else {
      PHILOX_EACH(V<T>,
                  hn::PromoteTo(Tag<T>(), hn::LoadU(tag, from + i * kStep)));
    }
  }

  // Loads pairs, such as complex numbers, into their first and second halves.
  template <typename T>
  static void LoadPairs(const T* from, V<T>& first, V<T>& second) {
    PHILOX_UNROLL
    for (int i = 0; i < kCount; ++i, from += 2 * kLanesPerRegister<T>) {
      hn::LoadInterleaved2(Tag<T>(), from, first.r[i], second.r[i]);
    }
  }

  template <typename T>
  static void StorePairs(const V<T>& first, const V<T>& second, T* to) {
    PHILOX_UNROLL
    for (int i = 0; i < kCount; ++i, to += 2 * kLanesPerRegister<T>) {
      hn::StoreInterleaved2(first.r[i], second.r[i], Tag<T>(), to);
    }
  }

  template <typename To, typename T>
  static void Store(const V<T>& a, To* to) {
    const hn::Rebind<To, Tag<T>> tag;
    PHILOX_UNROLL
    for (int i = 0; i < kCount; ++i, to += kLanesPerRegister<T>) {
      if constexpr (sizeof(To) == sizeof(T)) {
        hn::StoreU(a.r[i], tag, to);
      } else {
        hn::StoreU(hn::TruncateTo(tag, a.r[i]), tag, to);
      }
    }
  }

  // Afterwards `a` holds the even lanes of both, and `b` the odd ones. It is
  // its own inverse, and cheaper than a shuffle that keeps their order.
  template <typename T>
  static void Transpose(V<T>& a, V<T>& b) {
    PHILOX_UNROLL
    for (int i = 0; i < kCount; ++i) {
      const auto first = a.r[i];
      if constexpr (sizeof(T) == 8) {
        a.r[i] = hn::InterleaveLower(Tag<T>(), first, b.r[i]);
        b.r[i] = hn::InterleaveUpper(Tag<T>(), first, b.r[i]);
      } else {
        a.r[i] = hn::OddEven(hn::DupEven(b.r[i]), first);
        b.r[i] = hn::OddEven(b.r[i], hn::DupOdd(first));
      }
    }
  }

  // Bit j is lane j of the mask.
  template <typename Unsigned>
  static uint64_t ToBits(const Mask<Unsigned>& mask) {
    static_assert(kLanes<Unsigned> <= 64);
    uint64_t bits = 0;
    for (int i = 0; i < kCount; ++i) {
      uint64_t part = 0;
      hn::StoreMaskBits(Tag<Unsigned>(), mask.r[i],
                        reinterpret_cast<uint8_t*>(&part));
      bits |= part << i * kLanesPerRegister<Unsigned>;
    }
    return bits;
  }
};

inline constexpr int kRegisters = RegistersPerValue(HWY_TARGET == HWY_AVX2);
using Isa = SimdIsa<kRegisters>;
template <typename T>
using Simd = math::Lanes<T, Isa>;

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
