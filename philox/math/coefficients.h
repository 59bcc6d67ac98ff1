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

// 2^f = 1 + f P(f) on [-1/2, 1/2]; relative error.
struct Exp2Fit {
  // Error 2^-28.3.
  PHILOX_FORCE_INLINE static constexpr Array<float, 6> Float() {
    return {0x1.62e43p-1f,  0x1.ebfbdcp-3f,  0x1.c6af78p-5f,
            0x1.3b2dcap-7f, 0x1.5f0a64p-10f, 0x1.4183bep-13f};
  }
  // Error 2^-57.7.
  PHILOX_FORCE_INLINE static constexpr Array<double, 11> Double() {
    return {0x1.62e42fefa39efp-1,  0x1.ebfbdff82c59dp-3,  0x1.c6b08d704a0d8p-5,
            0x1.3b2ab6fba0fd1p-7,  0x1.5d87fe78b28aap-10, 0x1.4309130c6083cp-13,
            0x1.ffcbfbffb586ap-17, 0x1.62bfcd0813637p-20, 0x1.b525fd95621bfp-24,
            0x1.e612f13cdbd61p-28, 0x1.e8289a35d2357p-32};
  }
};

// The normal quantile of p is (4 p - 2) P(w - 3.125), where w = -log(4 p (1 -
// p)) is in [0, 6.25]; relative error.
struct CentralQuantileFit {
  // Error 2^-23.5.
  PHILOX_FORCE_INLINE static constexpr Array<float, 10> Float() {
    return {0x1.2b57eep+0f,   0x1.5bc93cp-3f,  -0x1.17a25p-8f,
            -0x1.128a4p-11f,  0x1.15ac3ap-13f, -0x1.4af93ap-17f,
            -0x1.20f67ap-20f, 0x1.49f27ep-22f, -0x1.aa694cp-28f,
            -0x1.e82f48p-29f};
  }
  // Error 2^-54.6.
  PHILOX_FORCE_INLINE static constexpr Array<double, 24> Double() {
    return {
        0x1.2b57ec65a8009p+0,   0x1.5bc94440cc7e8p-3,  -0x1.179b257405af5p-8,
        -0x1.12994fbb82653p-11, 0x1.14e8fc4276b56p-13, -0x1.49627603ddbb1p-17,
        -0x1.032ee39b6bedfp-20, 0x1.4186beb768077p-22, -0x1.6125abc63e8ddp-26,
        -0x1.8faf64080d4ep-29,  0x1.98a5d0b145b55p-31, -0x1.50c0233e1598ap-35,
        -0x1.42e08d43386c4p-37, 0x1.05c009386113bp-39, -0x1.01f8ad546572dp-44,
        -0x1.fd1654092ea46p-46, 0x1.4f090ace05047p-48, -0x1.29e9e13548557p-55,
        -0x1.a368a3a0d0ecp-54,  0x1.a08344b88d6a1p-57, 0x1.c4bd1696ec773p-61,
        -0x1.31a906470ac7bp-62, 0x1.08537a1ca909ep-74, 0x1.7958792d3b137p-69};
  }
};

// The same with P(sqrt(w) - 4.375), for sqrt(w) in [2.5, 6.25].
struct TailQuantileFit {
  // Error 2^-24.3.
  PHILOX_FORCE_INLINE static constexpr Array<float, 12> Float() {
    return {0x1.7dd034p+1f,   0x1.6db49ep-1f,  0x1.74366ap-12f,
            -0x1.75469p-12f,  0x1.0d7054p-13f, -0x1.816ea4p-15f,
            0x1.b09588p-18f,  0x1.fc817ap-19f, 0x1.0e91b4p-18f,
            -0x1.172f86p-18f, 0x1.f8231cp-22f, 0x1.7bcff2p-23f};
  }
  // Error 2^-55.7.
  PHILOX_FORCE_INLINE static constexpr Array<double, 30> Double() {
    return {
        0x1.7dd033a923ff3p+1,   0x1.6db4b9e74925bp-1,   0x1.755227ce17f3ep-12,
        -0x1.7af3713c87595p-12, 0x1.05ab732d0db93p-13,  -0x1.2cef439062f5ep-15,
        0x1.673b7333b1624p-17,  -0x1.17559e6956405p-18, 0x1.251d0800fa8b3p-19,
        -0x1.4bd6f109635e1p-20, 0x1.5056703045a73p-21,  -0x1.1275e1a174d0dp-22,
        0x1.37adfe95d3156p-24,  -0x1.999f8c837edfep-28, -0x1.0340fedc0a063p-27,
        0x1.6a3bc48f0e92p-28,   -0x1.03c002f44f341p-29, 0x1.59109b82d72eep-32,
        0x1.6e94e512a8492p-34,  -0x1.57bb84999dc5p-34,  0x1.861fe656ae5c8p-36,
        -0x1.7604d5772bcdbp-41, -0x1.6423f5f02fcffp-41, 0x1.38fca4cc4de65p-44,
        -0x1.b27a5555d526ap-43, 0x1.99671cb1bf493p-44,  0x1.5039e6cc63085p-47,
        -0x1.4f6b8fa0a70ccp-47, 0x1.eb0919da88bbbp-53,  0x1.29381b9084827p-52};
  }
};

// The normal's mass above z in [0, 12] is exp(-z^2 / 2) P(t) / (z + 4), where t
// = (z - 4) / (z + 4); relative error.
struct NormalTailFit {
  // Error 2^-54.7.
  PHILOX_FORCE_INLINE static constexpr Array<double, 22> Double() {
    return {
        0x1.82b4bb8c94dcep-1,   -0x1.373e3a893c287p-1,  0x1.8c6dbf2cfc1fep-2,
        -0x1.7dff2bff68a6cp-3,  0x1.eec4cc3e6573p-5,    -0x1.ee276101fb5ebp-8,
        -0x1.c81719fb52ef2p-9,  0x1.ab825ed60e67cp-10,  0x1.17a4c9a24abdfp-13,
        -0x1.e4a3c6d736d21p-13, -0x1.00425acc3e621p-19, 0x1.26c5d928426d8p-15,
        0x1.813e5cc0e8114p-21,  -0x1.8bf7eb46eebcep-18, -0x1.4ab3a0004cd76p-21,
        0x1.08d58668b4be2p-20,  0x1.d1a70b7300dcap-23,  -0x1.49dc0fed71d9p-23,
        -0x1.d862acf593d0ap-26, 0x1.0f722494cd3adp-24,  0x1.435af4406473ap-25,
        0x1.cfded9d8db1abp-28};
  }
};

// atan(x) = x P(x^2) on [-1, 1]; relative error.
struct AtanFit {
  // Error 2^-25.8.
  PHILOX_FORCE_INLINE static constexpr Array<float, 9> Float() {
    return {0x1p+0f,         -0x1.5554dap-2f, 0x1.99789cp-3f,
            -0x1.23084ep-3f, 0x1.b4ce5ep-4f,  -0x1.3530cp-4f,
            0x1.61a82cp-5f,  -0x1.0bc6acp-6f, 0x1.7e0e14p-9f};
  }
  // Error 2^-54.9.
  PHILOX_FORCE_INLINE static constexpr Array<double, 20> Double() {
    return {0x1p+0,
            -0x1.5555555555447p-2,
            0x1.9999999983cc5p-3,
            -0x1.2492491f96c8ap-3,
            0x1.c71c709c1ce28p-4,
            -0x1.745d0215372fcp-4,
            0x1.3b12b1e2f1a4bp-4,
            -0x1.1108962b2547bp-4,
            0x1.e177d3f2d5a0fp-5,
            -0x1.ad31c1999979cp-5,
            0x1.7ee137b3204dbp-5,
            -0x1.4f3f28cf0fc4fp-5,
            0x1.170bcf1bc673dp-5,
            -0x1.a70c9e71badf6p-6,
            0x1.16127d95dddf4p-6,
            -0x1.2cd14d3453fc1p-7,
            0x1.f91b060e60126p-9,
            -0x1.30ee4cb7576fcp-10,
            0x1.d34f8c0d79071p-13,
            -0x1.538cdc4ab03d6p-16};
  }
};

// log Gamma(x) = (x - 1/2) log x - x + log(2 pi) / 2 + P(1 / x^2) / x at the
// whole numbers x from 1; absolute error.
struct StirlingFit {
  // Error 2^-52.7.
  PHILOX_FORCE_INLINE static constexpr Array<double, 9> Double() {
    return {
        0x1.55555555552dbp-4,   -0x1.6c16c15e22ee2p-9, 0x1.a019d41f06763p-11,
        -0x1.38032748d1153p-11, 0x1.b6480a758f11bp-11, -0x1.ce68b82530151p-10,
        0x1.08336947d3b5ap-8,   -0x1.9924dd95a5741p-8, 0x1.c3cf2742dc587p-9};
  }
};

}  // namespace philox::math

#endif  // PHILOX_MATH_COEFFICIENTS_H_
