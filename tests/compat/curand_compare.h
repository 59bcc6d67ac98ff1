#ifndef PHILOX_TESTS_COMPAT_CURAND_COMPARE_H_
#define PHILOX_TESTS_COMPAT_CURAND_COMPARE_H_

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "tests/compat/curand_script.h"

namespace philox::test {

// How two transcripts of one script differ, over all that were added.
struct Differences {
  int exact = 0;  // A count: of integers, uniforms and words of the state.
  double float_normal = 0;  // The largest.
  double double_normal = 0;

  void Add(const Transcript& ours, const Transcript& theirs) {
    exact += ours.size != theirs.size ? 1 : 0;
    for (size_t i = 0; i < ours.size; ++i) {
      Add(ours.results[i].kind, ours.results[i].bits, theirs.results[i].bits);
    }
    // The state ends with the two waiting normals.
    const auto& a = ours.state;
    const auto& b = theirs.state;
    for (int i = 0; i < 13; ++i) Add(Kind::kExact, a[i], b[i]);
    Add(Kind::kFloatNormal, a[13], b[13]);
    Add(Kind::kDoubleNormal, internal::Join(a[14], a[15]),
        internal::Join(b[14], b[15]));
  }

 private:
  template <typename T>
  static double Distance(uint64_t a, uint64_t b) {
    using Bits = internal::UnsignedLike<T>;
    const double distance =
        std::abs(internal::BitCast<T, Bits>(a) - internal::BitCast<T, Bits>(b));
    return std::isnan(distance) ? INFINITY : distance;
  }

  void Add(Kind kind, uint64_t a, uint64_t b) {
    if (kind == Kind::kFloatNormal) {
      float_normal = std::max(float_normal, Distance<float>(a, b));
    } else if (kind == Kind::kDoubleNormal) {
      double_normal = std::max(double_normal, Distance<double>(a, b));
    } else if (a != b) {
      ++exact;
    }
  }
};

}  // namespace philox::test

#endif  // PHILOX_TESTS_COMPAT_CURAND_COMPARE_H_
