// The lane operations of philox/math/lanes.h on the slots of one block, in one
// thread. A sampler then branches once a block and not once a value, and the
// slots' instructions interleave.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_SLOT_ISA_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_SLOT_ISA_CUH_

#include "philox/math/lanes.h"
#include "philox/math/scalar_isa.h"
#include "philox/portability.h"

namespace philox::internal {

// The array of `at(slot)`.
template <int kSlots, typename At>
PHILOX_FORCE_INLINE auto EachSlot(const At& at) {
  Array<decltype(at(0)), kSlots> results;
  PHILOX_UNROLL
  for (int i = 0; i < kSlots; ++i) results[i] = at(i);
  return results;
}

template <int kSlots>
struct SlotMask : Array<bool, kSlots> {
  using Bools = Array<bool, kSlots>;

  SlotMask() = default;
  // NOLINTBEGIN(google-explicit-constructor): scalars mix with lanes.
  PHILOX_FORCE_INLINE SlotMask(const Bools& each) : Bools(each) {}
  PHILOX_FORCE_INLINE SlotMask(bool all)
      : Bools(EachSlot<kSlots>([=](int /*slot*/) { return all; })) {}
  // NOLINTEND(google-explicit-constructor)

  PHILOX_FORCE_INLINE SlotMask operator&&(const SlotMask& b) const {
    return EachSlot<kSlots>([&](int i) { return (*this)[i] && b[i]; });
  }
  PHILOX_FORCE_INLINE SlotMask operator||(const SlotMask& b) const {
    return EachSlot<kSlots>([&](int i) { return (*this)[i] || b[i]; });
  }
  PHILOX_FORCE_INLINE SlotMask operator!() const {
    return EachSlot<kSlots>([&](int i) { return !(*this)[i]; });
  }
};

template <int kSlots>
struct SlotIsa {
  using Scalar = math::ScalarIsa;
  template <typename T>
  using Vector = Array<T, kSlots>;
  template <typename Unsigned>
  using Mask = SlotMask<kSlots>;
  static constexpr bool kMixesWidths = true;

  template <typename T>
  PHILOX_FORCE_INLINE static Vector<T> Broadcast(T a) {
    return EachSlot<kSlots>([=](int /*slot*/) { return a; });
  }

// NOLINTBEGIN(bugprone-macro-parentheses): a name, not an expression.
#define PHILOX_ON_EACH_SLOT(Name)                                      \
  template <typename... To, typename... Vectors>                       \
  PHILOX_FORCE_INLINE static auto Name(const Vectors&... a) {          \
    return EachSlot<kSlots>(                                           \
        [&](int i) { return Scalar::template Name<To...>(a[i]...); }); \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  PHILOX_ON_EACH_SLOT(Add)
  PHILOX_ON_EACH_SLOT(Sub)
  PHILOX_ON_EACH_SLOT(Mul)
  PHILOX_ON_EACH_SLOT(Div)
  PHILOX_ON_EACH_SLOT(Fma)
  PHILOX_ON_EACH_SLOT(Sqrt)
  PHILOX_ON_EACH_SLOT(RoughLog2)
  PHILOX_ON_EACH_SLOT(Negate)
  PHILOX_ON_EACH_SLOT(Abs)
  PHILOX_ON_EACH_SLOT(Min)
  PHILOX_ON_EACH_SLOT(Max)
  PHILOX_ON_EACH_SLOT(And)
  PHILOX_ON_EACH_SLOT(Or)
  PHILOX_ON_EACH_SLOT(Xor)
  PHILOX_ON_EACH_SLOT(Remainder)
  PHILOX_ON_EACH_SLOT(Less)
  PHILOX_ON_EACH_SLOT(LessEqual)
  PHILOX_ON_EACH_SLOT(Equal)
  PHILOX_ON_EACH_SLOT(Select)
  PHILOX_ON_EACH_SLOT(Reinterpret)
  PHILOX_ON_EACH_SLOT(Convert)
#undef PHILOX_ON_EACH_SLOT

  template <typename T>
  PHILOX_FORCE_INLINE static Vector<T> ShiftLeft(const Vector<T>& a, int bits) {
    return EachSlot<kSlots>(
        [&](int i) { return Scalar::ShiftLeft(a[i], bits); });
  }
  template <typename T>
  PHILOX_FORCE_INLINE static Vector<T> ShiftRight(const Vector<T>& a,
                                                  int bits) {
    return EachSlot<kSlots>(
        [&](int i) { return Scalar::ShiftRight(a[i], bits); });
  }
  PHILOX_FORCE_INLINE static Vector<uint64_t> MulLowHalves(
      const Vector<uint64_t>& a, const Vector<uint64_t>& b) {
    return EachSlot<kSlots>(
        [&](int i) { return Scalar::MulLowHalves(a[i], b[i]); });
  }

  PHILOX_FORCE_INLINE static bool Any(const SlotMask<kSlots>& mask) {
    bool any = false;
    PHILOX_UNROLL
    for (int i = 0; i < kSlots; ++i) any |= mask[i];
    return any;
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_SLOT_ISA_CUH_
