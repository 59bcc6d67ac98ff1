// Minimax polynomials, lowest power first. Written by
// tools/make_coefficients.py.

#ifndef PHILOX_MATH_COEFFICIENTS_H_
#define PHILOX_MATH_COEFFICIENTS_H_

#include "philox/portability.h"

namespace philox::math {

// log(1 + f) = f + f^2 P(f) on [sqrt(1/2) - 1, sqrt(2) - 1]; relative error.
struct LogFit {
  // Error 2^-25.0.
  PHILOX_FORCE_INLINE static constexpr Array<float, 8> Float() {
    return {-0x1.fffffap-2f, 0x1.5556f4p-2f, -0x1.0004b2p-2f, 0x1.98d2bap-3f,
            -0x1.5359a8p-3f, 0x1.3181f6p-3f, -0x1.2518cep-3f, 0x1.66063cp-4f};
  }
  // Error 2^-56.8.
  PHILOX_FORCE_INLINE static constexpr Array<double, 20> Double() {
    return {-0x1.0000000000003p-1, 0x1.555555555551fp-2,  -0x1.fffffffffded7p-3,
            0x1.99999999a11e2p-3,  -0x1.55555556e2b7p-3,  0x1.249249226b2b1p-3,
            -0x1.fffffef6ac026p-4, 0x1.c71c71c9d170bp-4,  -0x1.9999c8feafb8cp-4,
            0x1.745d46ba03dd9p-4,  -0x1.5550768e193afp-4, 0x1.3b0aae428fbe4p-4,
            -0x1.24dc16ae4e128p-4, 0x1.11d924e50708ap-4,  -0x1.fb73a1af0a02p-5,
            0x1.cfae06a658106p-5,  -0x1.d1372c83f67adp-5, 0x1.0b564106caf9p-4,
            -0x1.eba2e5e838c3p-5,  0x1.ac7fdfb09b47cp-6};
  }
};

// sin(pi x / 2) = x P(x^2) on [-1, 1]; relative error.
struct SinFit {
  // Error 2^-24.9.
  PHILOX_FORCE_INLINE static constexpr Array<float, 5> Float() {
    return {0x1.921fb6p+0f, -0x1.4abbf2p-1f, 0x1.466f9ep-4f, -0x1.32f36ep-8f,
            0x1.47a1dep-13f};
  }
  // Error 2^-54.5.
  PHILOX_FORCE_INLINE static constexpr Array<double, 9> Double() {
    return {
        0x1.921fb54442d18p+0,  -0x1.4abbce625be12p-1, 0x1.466bc67758343p-4,
        -0x1.32d2cce50152bp-8, 0x1.507833fc86d36p-13, -0x1.e307087654fp-19,
        0x1.e8dfb5a902a8dp-25, -0x1.6c8f25b75b9fp-31, 0x1.42ca40a806f72p-38};
  }
};

// cos(pi x / 2) = P(x^2) on [-1, 1]; absolute error.
struct CosFit {
  // Error 2^-24.0.
  PHILOX_FORCE_INLINE static constexpr Array<float, 5> Float() {
    return {0x1.fffffep-1f, -0x1.3bd3a2p+0f, 0x1.03bcdp-2f, -0x1.54f172p-6f,
            0x1.c1ac2ep-11f};
  }
  // Error 2^-57.4.
  PHILOX_FORCE_INLINE static constexpr Array<double, 9> Double() {
    return {0x1p+0,
            -0x1.3bd3cc9be45dcp+0,
            0x1.03c1f081b599dp-2,
            -0x1.55d3c7e3bf964p-6,
            0x1.e1f50680fd83p-11,
            -0x1.a6d1efb0795dep-16,
            0x1.f9d24b3ac9472p-22,
            -0x1.b693d3db4c7d6p-28,
            0x1.165b0298965dcp-34};
  }
};

}  // namespace philox::math

#endif  // PHILOX_MATH_COEFFICIENTS_H_
