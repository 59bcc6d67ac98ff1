#include "philox/value_types.h"

#include <cmath>
#include <complex>
#include <random>

#include "gtest/gtest.h"
#include "philox/philox.h"
#include "tests/support/blocks.h"

namespace philox {
namespace {

template <typename H>
float Widen(uint32_t bits) {
  return static_cast<float>(H{static_cast<uint16_t>(bits)});
}

template <typename H>
uint32_t Round(float x) {
  return math::RoundToFloat16<H>(math::Exact<float>(x)).raw;
}

template <typename H>
class Float16Types : public testing::Test {};
using BothTypes = testing::Types<Half, BFloat16>;
TYPED_TEST_SUITE(Float16Types, BothTypes);

TEST(Half, WidensExactly) {
  EXPECT_EQ(Widen<Half>(0x0001), 0x1p-24f);
  EXPECT_EQ(Widen<Half>(0x0400), 0x1p-14f);
  EXPECT_EQ(Widen<Half>(0xC100), -2.5f);
  EXPECT_EQ(Widen<Half>(0x7BFF), 65504);
  EXPECT_EQ(Widen<Half>(0xFC00), -INFINITY);
  EXPECT_TRUE(std::isnan(Widen<Half>(0x7E00)));
}

TYPED_TEST(Float16Types, RoundToNearestEvenAtEveryBoundary) {
  using H = TypeParam;
  for (uint32_t bits = 0; bits + 1 < H::kInfinity; ++bits) {
    const float x = Widen<H>(bits);
    const float middle = x + (Widen<H>(bits + 1) - x) / 2;
    ASSERT_EQ(Round<H>(x), bits);
    ASSERT_EQ(Round<H>(-x), bits | 0x8000);
    ASSERT_EQ(Round<H>(std::nextafter(middle, 0.0f)), bits);
    ASSERT_EQ(Round<H>(middle), bits + bits % 2);
    ASSERT_EQ(Round<H>(std::nextafter(middle, INFINITY)), bits + 1);
  }
  EXPECT_EQ(Round<H>(INFINITY), H::kInfinity - 1u);
}

TYPED_TEST(Float16Types, AreFloat32ValuesRoundedAndKeptInRange) {
  using H = TypeParam;
  const State state = State::FromSeed(8);
  int kept_in = 0;
  for (uint64_t i = 0; i < 100000; ++i) {
    ASSERT_EQ(ValueAt(Normal<H>{1, 3}, state, i).bits,
              Round<H>(ValueAt(Normal<float>{1, 3}, state, i)));
    const uint32_t nearest =
        Round<H>(ValueAt(Uniform<float>{2.0001f, 3}, state, i));
    const int inwards = Widen<H>(nearest) < 2.0001f ? 1
                        : Widen<H>(nearest) >= 3    ? -1
                                                    : 0;
    kept_in += std::abs(inwards);
    ASSERT_EQ(ValueAt(Uniform<H>{2.0001f, 3}, state, i).bits,
              nearest + inwards);
  }
  EXPECT_GT(kept_in, 100);
}

TEST(Complex, IsTwoRealElements) {
  const State state = State::FromSeed(9);
  const double part = 2 * std::sqrt(0.5);
  for (uint64_t i = 0; i < 100; ++i) {
    EXPECT_EQ(ValueAt(Uniform<std::complex<float>>{-1, 4}, state, i),
              std::complex(ValueAt(Uniform<float>{-1, 4}, state, 2 * i),
                           ValueAt(Uniform<float>{-1, 4}, state, 2 * i + 1)));
    EXPECT_EQ(
        ValueAt(Normal<std::complex<double>>{std::complex(1.0, -3.0), 2}, state,
                i),
        std::complex(ValueAt(Normal<double>{1, part}, state, 2 * i),
                     ValueAt(Normal<double>{-3, part}, state, 2 * i + 1)));
  }
}

template <typename T>
void ExpectInsideBounds() {
  for (const auto& [low, high] : {std::pair(0.f, 1.f), {2, 5}, {-3, 0}}) {
    const Uniform<T> uniform = {low, high};
    EXPECT_EQ(static_cast<RealOf<T>>(ValueAt(uniform, test::kAllZeros, 0)),
              low);
    EXPECT_LT(static_cast<RealOf<T>>(ValueAt(uniform, test::kAllOnes, 0)),
              high);
  }
}

TEST(Uniform, NeverRoundsUpToHigh) {
  ExpectInsideBounds<float>();
  ExpectInsideBounds<double>();
  ExpectInsideBounds<Half>();
  ExpectInsideBounds<BFloat16>();
}

TEST(Normal, ReachesItsStatedTails) {
  EXPECT_NEAR(ValueAt(Normal<float>{}, test::kAllZeros, 0), 6.7637, 1e-4);
  EXPECT_NEAR(ValueAt(Normal<double>{}, test::kAllZeros, 1), -8.5717, 1e-4);
  EXPECT_NEAR(ValueAt(Normal<float>{}, test::kAllOnes, 0), 0, 1e-3);
  EXPECT_NEAR(ValueAt(Normal<double>{}, test::kAllOnes, 1), 0, 1e-7);
}

TEST(ValueAt, MarksParametersThatAreNotValid) {
  EXPECT_EQ(internal::BitCast<uint32_t>(ValueAt(Normal<float>{0, -1}, {}, 0)),
            0x7FFFFFFFu);
  EXPECT_EQ(ValueAt(Uniform<Half>{2, 1}, {}, 0).bits, 0x7FFF);
  EXPECT_EQ(ValueAt(Uniform<BFloat16>{0, NAN}, {}, 0).bits, 0x7FFF);
}

}  // namespace
}  // namespace philox
