#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/log1p.hpp>
#include <cmath>
#include <random>

#include "gtest/gtest.h"
#include "philox/math/exp.h"
#include "philox/math/factorial.h"
#include "philox/math/gaussian.h"
#include "philox/math/log.h"
#include "philox/math/sincos.h"
#include "philox/math/unit_interval.h"
#include "tests/core/accuracy.h"

namespace philox::math {
namespace {

using test::kHalfPi;
using test::UlpError;

constexpr int kSamples = 300000;

template <typename T>
class Math : public testing::Test {
 protected:
  using Word = internal::UnsignedLike<T>;

  Word AnyWord() { return static_cast<Word>(random_()); }
  // As often tiny, or close to the top, as ordinary.
  Word ExtremeWord() {
    const Word word = AnyWord() >> random_() % (8 * sizeof(Word));
    return random_() % 2 == 0 ? word : ~word;
  }
  T Between(T low, T high) {
    return std::uniform_real_distribution<T>(low, high)(random_);
  }
  T AnyPositiveNormal() {
    return std::ldexp(
        Between(1, 1.99f),
        static_cast<int>(Between(1 - Format<T>::kBias, Format<T>::kBias)));
  }

 private:
  std::mt19937_64 random_{7};
};
using FloatTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(Math, FloatTypes);

TYPED_TEST(Math, LogIsWithin2Ulp) {
  using T = TypeParam;
  EXPECT_EQ(Log(Exact<T>(1)).raw, 0);
  for (int i = 0; i < kSamples; ++i) {
    const T x = i % 2 == 0 ? this->Between(0.5, 2) : this->AnyPositiveNormal();
    ASSERT_LE(UlpError(Log(Exact<T>(x)).raw, std::log(x + 0.0L)), 2) << x;
  }
}

TYPED_TEST(Math, SineAndCosineAreWithinTheirBounds) {
  using T = TypeParam;
  for (int i = 0; i < kSamples; ++i) {
    const T x = this->Between(-1, 1);
    ASSERT_LE(UlpError(SinHalfPi(Exact<T>(x)).raw, std::sin(kHalfPi * x)), 3);
    ASSERT_LE(UlpError(CosHalfPi(Exact<T>(x)).raw, std::cos(kHalfPi * x), 0.5),
              3);
  }
}

TYPED_TEST(Math, SqrtOfAnyIsCorrectlyRounded) {
  using T = TypeParam;
  for (int i = 0; i < kSamples; ++i) {
    const T x = std::abs(internal::BitCast<T>(
        i % 2 == 0 ? this->AnyWord() : this->ExtremeWord()));
    if (std::isfinite(x)) {
      ASSERT_EQ(SqrtOfAny(Exact<T>(x)).raw, std::sqrt(x)) << x;
    }
  }
}

TYPED_TEST(Math, AtanIsWithin3Ulp) {
  using T = TypeParam;
  for (int i = 0; i < kSamples; ++i) {
    const T x = std::ldexp(this->Between(-1, 1), i % 2 * -(i % 40));
    ASSERT_LE(UlpError(Atan(Exact<T>(x)).raw, std::atan(x + 0.0L)), 3) << x;
  }
}

TYPED_TEST(Math, ExpAndExpm1HoldEverywhereAndSaturate) {
  using T = TypeParam;
  constexpr long double kLargest = Format<T>::kLargest;
  for (const T x : {kMostExponent<T>, T{INFINITY}}) {
    EXPECT_EQ(Exp(Exact<T>(x)).raw, kLargest);
    EXPECT_EQ(Expm1(Exact<T>(x)).raw, kLargest);
  }
  EXPECT_EQ(Expm1(Exact<T>(-INFINITY)).raw, -1);
  for (int i = 0; i < kSamples; ++i) {
    const T x = std::ldexp(this->Between(kLeastExponent<T>, kMostExponent<T>),
                           i % 2 * -(i % 41));
    const long double exp = std::min(std::exp(x + 0.0L), kLargest);
    ASSERT_LE(UlpError(Exp(Exact<T>(x)).raw, exp), 1.5) << x;
    const auto both = ExpWithExpm1(Exact<T>(x));
    ASSERT_LE(
        UlpError(both.expm1.raw, std::min(std::expm1(x + 0.0L), kLargest)),
        sizeof(T) == 4 ? 8 : 32)
        << x;
    if (std::abs(x) < 80) {
      ASSERT_LE(UlpError(both.exp.raw, exp), 2) << x;
    }
  }
}

TEST(FactorialRatios, AreWithinTheirBound) {
  std::mt19937_64 random(8);
  for (int i = 0; i < 20000; ++i) {
    const int64_t x = 1 + (random() >> (33 + random() % 31));
    const int64_t d =
        std::max<int64_t>(static_cast<int>(random() % 401) - 200, 1 - x);
    long double want = d;
    for (int64_t j = std::min<int64_t>(d, 0); j < std::max<int64_t>(d, 0);
         ++j) {
      want += (d < 0 ? -1 : 1) * std::log1p(static_cast<long double>(j) / x);
    }
    const auto got =
        FactorialRatio<Exact<double>>::From(x).ReducedLog(Exact<double>(d));
    ASSERT_LE(std::abs(got.raw - want),
              0x1p-49 * std::max<long double>(1 + std::abs(d), std::abs(want)))
        << x << " " << d;
  }
}

TYPED_TEST(Math, LogsNearOneKeepTheirPrecision) {
  using T = TypeParam;
  for (int i = 0; i < kSamples; ++i) {
    const T x = std::ldexp(this->Between(-0.999f, 3), i % 2 * -(i % 40));
    ASSERT_LE(UlpError(Log1p(Exact<T>(x)).raw, std::log1p(x + 0.0L)), 4) << x;
    ASSERT_LE(
        UlpError(Log1pMinusX(Exact<T>(x)).raw, boost::math::log1pmx(x + 0.0L)),
        32)
        << x;
  }
}

TYPED_TEST(Math, ExponentialsAreWithinTheirBounds) {
  using T = TypeParam;
  constexpr T kBias = Format<T>::kBias;
  EXPECT_EQ(ExpOfNegative(Exact<T>(0)).raw, 1);
  EXPECT_EQ(ExpOfNegative(Exact<T>(-INFINITY)).raw, 0);
  for (int i = 0; i < kSamples; ++i) {
    const T x = this->Between(2 - kBias, kBias) / (i % 2 == 0 ? 1 : 200);
    ASSERT_LE(UlpError(Exp2(Exact<T>(x)).raw, std::exp2(x + 0.0L)), 1.5) << x;
    const T y = -std::abs(x);
    ASSERT_LE(UlpError(ExpOfNegative(Exact<T>(y)).raw, std::exp(y + 0.0L)), 1.5)
        << y;
  }
}

TYPED_TEST(Math, NormalQuantileIsWithin4Ulp) {
  using T = TypeParam;
  for (int i = 0; i < kSamples; ++i) {
    const T tails = std::ldexp(this->Between(0.5, 1), i % 2 * -(i % 55));
    const long double z = std::sqrt(2.0L) * boost::math::erfc_inv(tails + 0.0L);
    ASSERT_LE(UlpError(NormalQuantile<Exact<T>>(2 - tails, tails).raw, z,
                       std::max(z, 1.0L)),
              4)
        << tails;
  }
}

TEST(Gaussian, TailIsWithin8Ulp) {
  for (int i = -120000; i <= 120000; ++i) {
    const double z = i * 1e-4;
    ASSERT_LE(UlpError(NormalTail(Exact<double>(z)).raw,
                       std::erfc(z / std::sqrt(2.0L)) / 2),
              8)
        << z;
  }
}

TYPED_TEST(Math, NormalsAreWithin5UlpOfTheirRadius) {
  for (int i = 0; i < kSamples; ++i) {
    const auto radius = i % 2 == 0 ? this->AnyWord() : this->ExtremeWord();
    const auto angle = i % 4 < 2 ? this->AnyWord() : this->ExtremeWord();
    ASSERT_LE(test::NormalError(radius, angle), 5) << radius << " " << angle;
  }
}

TYPED_TEST(Math, UnitIntervalsHaveTheStatedEnds) {
  using T = TypeParam;
  using Word = internal::UnsignedLike<T>;
  const Exact<Word> least = 0;
  const Exact<Word> most = ~Word{0};
  const T below_one = std::nextafter(T{1}, T{0});
  const T tail = sizeof(T) == 4 ? 0x1p-33 : 0x1p-53;
  EXPECT_EQ(UnitBelowOne(least).raw, 0);
  EXPECT_EQ(UnitBelowOne(most).raw, below_one);
  EXPECT_EQ(UnitAboveZero(least).raw, tail);
  EXPECT_EQ(UnitAboveZero(most).raw, 1);
  EXPECT_EQ(UnitOpen(least).raw, tail);
  EXPECT_EQ(UnitOpen(most).raw, below_one);
}

}  // namespace
}  // namespace philox::math
