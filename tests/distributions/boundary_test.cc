// Extreme words, extreme parameters, and the limits on them.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "philox/kernels/cpu/fill.h"
#include "tests/distributions/histogram.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

template <typename D>
std::vector<typename D::Value> Draws(const D& distribution, size_t count) {
  std::vector<typename D::Value> values(count);
  cpu::FillAt(distribution, State::FromSeed(110), values);
  return values;
}

TEST(Boundaries, ExtremeBlocksGiveFiniteValuesInsideTheSupport) {
  for (const Law& law : AllLaws()) {
    VisitReal(law.sampler.schema().value.dtype, [&](auto value) {
      using T = decltype(value);
      for (const State& state :
           {kAllZeros, kAllOnes,
            StateGiving({1u << 31, 1u << 31, ~0u >> 1, ~0u >> 1})}) {
        for (int i = 0; i < law.sampler.schema().cost.values_per_block; ++i) {
          law.sampler.Expect(state, i, &value);
          const auto x = static_cast<
              std::conditional_t<internal::kIsFloat16<T>, float, long double>>(
              value);
          ASSERT_TRUE(std::isfinite(x)) << law.sampler.label;
          // A law without an open tail is exactly 0 or 1 outside its support.
          if (law.tails != Law::kNeither) continue;
          EXPECT_GT(law.cdf(x + 1e-6L), 0) << law.sampler.label;
          EXPECT_LT(law.cdf(x - 1e-6L), 1) << law.sampler.label;
        }
      }
    });
  }
}

TEST(Boundaries, UnboundedTailsResolveTheStatedMass) {
  EXPECT_NEAR(ValueAt(Exponential<float>{}, kAllZeros, 0), 33 * M_LN2, 1e-5);
  EXPECT_NEAR(ValueAt(Exponential<double>{}, kAllZeros, 0), 53 * M_LN2, 1e-13);
  EXPECT_NEAR(ValueAt(Gumbel<float>{}, kAllOnes, 0), 33 * M_LN2, 1e-5);
  EXPECT_GT(ValueAt(Cauchy<float>{}, kAllZeros, 0), 0x1p32 / M_PI);
  EXPECT_GT(ValueAt(TruncatedNormal<float>{0, 1, 0, INFINITY}, kAllOnes, 0),
            6.3);
}

TEST(Bernoulli, ZeroIsNeverAndOneIsAlways) {
  for (const State& state : {kAllZeros, kAllOnes}) {
    EXPECT_EQ(ValueAt(BernoulliBits{0}, state, 0), 0);
    EXPECT_EQ(ValueAt(BernoulliBits{1}, state, 0), 255);
  }
}

// A slot is true exactly when its chain, read as a fraction, is below p.
TEST(Bernoulli, SettlesTiesWithTheNextDigits) {
  for (uint64_t key = 0; key < 200; ++key) {
    const Block own = {key % 2 == 0 ? 0u : 0x1234u, 1, 2, 3};
    const State state = StateGiving(own, key);
    double u = 0;
    for (int t = 2; t >= 0; --t) {
      u = (u + SlotOf<uint16_t>(t == 0 ? own : RetryBlock(own, key, t), 0)) /
          65536;
    }
    EXPECT_FALSE(ValueAt(Bernoulli{u}, state, 0));
    EXPECT_TRUE(ValueAt(Bernoulli{u + 0x1p-48}, state, 0));
  }
}

TEST(Bernoulli, PackedBitsAreTheBools) {
  const auto bytes = Draws(BernoulliBits{0.3}, 100000);
  for (size_t i = 0; i < 8 * bytes.size(); ++i) {
    ASSERT_EQ(bytes[i / 8] >> i % 8 & 1,
              ValueAt(Bernoulli{0.3}, State::FromSeed(110), i));
  }
}

TEST(Integers, DependOnTheRangeAndNotTheType) {
  const auto wide = Draws(Integers<int64_t>{-100, 101}, 1000);
  const auto narrow = Draws(Integers<int8_t>{-100, 100, true}, 1000);
  EXPECT_TRUE(std::equal(wide.begin(), wide.end(), narrow.begin()));
  EXPECT_EQ(Draws(Integers<uint32_t>{0, 1l << 32}, 1000),
            Draws(Bits<uint32_t>{}, 1000));
  EXPECT_THAT(Draws(Integers<int>{7, 8}, 100), testing::Each(7));
}

TEST(Integers, WideRangesAreLemiresOn64Bits) {
  const State state = State::FromSeed(111);
  for (const uint64_t range :
       {(1ul << 32) + 1, 1ul << 40, (1ul << 63) + 1, ~0ul}) {
    for (uint64_t i = 0; i < 1000; ++i) {
      const Source source = Source::At(state, i / 4);
      const auto chain = [&](int t) {
        return (t == 0 ? source.words
                       : source.Retry(t))[static_cast<int>(i % 4)];
      };
      __extension__ unsigned __int128 product = 0;
      int t = 0;
      do {
        product = internal::Join(chain(t + 1), chain(t));
        product *= range;
        t += 2;
      } while (static_cast<uint64_t>(product) < (0 - range) % range);
      ASSERT_EQ(ValueAt(Integers<uint64_t>{0, range}, state, i),
                static_cast<uint64_t>(product >> 64));
    }
  }
}

TEST(Integers, HaveNoModuloBias) {
  std::vector<int> bins(10);
  for (const uint32_t x :
       Draws(Integers<uint32_t>{0, 3'000'000'000}, 1'000'000)) {
    ++bins[x / 300'000'000];
  }
  for (const int count : bins) EXPECT_NEAR(count, 100000, 1500);
}

TEST(Counts, LargeOnesHaveTheRightMeanAndUseEveryInteger) {
  const auto counts = Draws(Poisson<int64_t>{1e10}, 1'000'000);
  EXPECT_NEAR(std::accumulate(counts.begin(), counts.end(), 0.0) / 1e6, 1e10,
              500);
  std::vector<double> residues(64);
  for (const int64_t x : Draws(Binomial<int64_t>{0x1p53, 0.75}, 100000)) {
    ++residues[x % 64];
  }
  EXPECT_GT(PValue(residues), kRejectBelow);
  EXPECT_THAT(Draws(Poisson<int>{0}, 100), testing::Each(0));
  EXPECT_THAT(Draws(Binomial<int>{9, 1}, 100), testing::Each(9));
  EXPECT_THAT(Draws(Binomial<int>{0, 0.7}, 100), testing::Each(0));
}

// Whatever parameters pass the checks give finite values, and stop retrying.
template <typename T>
void ExpectFiniteAtExtremes() {
  using Limits = std::numeric_limits<T>;
  const T extremes[] = {-Limits::infinity(),
                        Limits::lowest(),
                        -1e20f,
                        -1,
                        -Limits::denorm_min(),
                        0,
                        Limits::denorm_min(),
                        2e-6f,
                        1,
                        1e9,
                        1e20f,
                        1e30f,
                        Limits::max() / 1e9f,
                        Limits::max() / 16,
                        Limits::max(),
                        Limits::infinity()};
  const auto check = [](const auto& distribution, T low, T high) {
    if (!IsValid(distribution)) return;
    for (const T x : Draws(distribution, 128)) {
      ASSERT_TRUE(std::isfinite(x) && x >= low && x <= high)
          << distribution.kName << " " << x;
    }
  };
  // Any distribution, with each pair of them as its first parameters.
  for (const Schema* schema : AllDistributions()) {
    if (schema->value.dtype != kDTypeOf<T>) continue;
    for (size_t i = 0; i < std::size(extremes) * std::size(extremes); ++i) {
      Arguments arguments(*schema, Arguments(*schema).scalars());
      for (size_t p = 0, rest = i;
           p < std::min<size_t>(schema->arguments.size(), 2);
           ++p, rest /= std::size(extremes)) {
        arguments.Set(p, extremes[rest % std::size(extremes)]);
      }
      if (schema->find_faults(arguments.scalars()).any()) continue;
      T values[128];
      Run(arguments, StateInput::Of(State{}), {values, 128, {}}, CpuTarget());
      for (const T x : values) {
        ASSERT_TRUE(std::isfinite(x)) << schema->name << ", pair " << i;
      }
    }
  }
  // These also stay within their supports.
  for (const T a : extremes) {
    for (const T b : extremes) {
      check(Uniform<T>{a, b}, a, b);
      check(Gamma<T>{a, b}, 0, Limits::max());
      check(Beta<T>{a, b}, 0, 1);
      check(LogNormal<T>{a, b}, Limits::min(), Limits::max());
      for (const T low : extremes) {
        for (const T high : extremes) {
          check(TruncatedNormal<T>{a, b, low, high}, low, high);
        }
      }
    }
  }
}

TEST(Boundaries, ExtremeParametersGiveFiniteValues) {
  ExpectFiniteAtExtremes<float>();
  ExpectFiniteAtExtremes<double>();
}

// The same for counts, with every triple of these as their parameters.
TEST(Boundaries, ExtremeParametersGiveCounts) {
  const double extremes[] = {0,           5e-324, 5e-18,       2e-8,  0.5,
                             1 - 0x1p-53, 1,      1 + 0x1p-52, 2,     48,
                             1e9,         2e9,    1e15,        1e300, 1.7e308};
  for (const char* name : {"geometric", "negative_binomial", "hypergeometric",
                           "logseries", "zipf"}) {
    const Schema& schema = FindSchema(name);
    int valid = 0;
    for (int i = 0; i < std::pow(std::size(extremes), schema.arguments.size());
         ++i) {
      Arguments arguments(schema);
      for (size_t p = 0, rest = i; p < schema.arguments.size();
           ++p, rest /= std::size(extremes)) {
        arguments.Set(p, extremes[rest % std::size(extremes)]);
      }
      if (schema.find_faults(arguments.scalars()).any()) continue;
      ++valid;
      for (const State& state : {kAllZeros, kAllOnes}) {
        int64_t values[128];
        philox::Run(arguments, StateInput::Of(state), {values, 128, {}},
                    CpuTarget());
        ASSERT_GE(*std::min_element(values, std::end(values)),
                  schema.arguments.size() == 1 ? 1 : 0)
            << name << " " << i;
      }
    }
    EXPECT_GE(valid, 5) << name;
  }
}

TEST(TruncatedNormal, In16BitsIsTheFloatRoundedAndKeptInside) {
  const auto wide =
      Draws(TruncatedNormal<float>{0, 0.02f, -0.04f, 0.04f}, 100000);
  const auto narrow =
      Draws(TruncatedNormal<BFloat16>{0, 0.02f, -0.04f, 0.04f}, 100000);
  // The bfloat16 that is nearest to 0.04 lies above it.
  constexpr float kLast = 0x1.46p-5f;
  for (size_t i = 0; i < wide.size(); ++i) {
    const auto rounded =
        internal::ToValue<BFloat16>(math::Exact<float>(wide[i]));
    ASSERT_EQ(static_cast<float>(narrow[i]),
              std::clamp(static_cast<float>(rounded), -kLast, kLast));
  }
  EXPECT_REFUSED(Draws(TruncatedNormal<Half>{0, 1, 5.001f, 5.002f}, 1),
                 "must have a value in");
  EXPECT_REFUSED(Draws(TruncatedNormal<Half>{0, 1e4, 0, INFINITY}, 1),
                 "finite in the output type");
  EXPECT_TRUE(IsValid(TruncatedNormal<Half>{0, 1e4, 0, 1}));
}

TEST(VonMises, KeepsItsDigitsAtHighConcentration) {
  auto x = Draws(VonMises<double>{0, 1e15}, 100000);
  EXPECT_NEAR(std::inner_product(x.begin(), x.end(), x.begin(), 0.0) * 1e10, 1,
              0.023);
  std::sort(x.begin(), x.end());
  EXPECT_GT(std::unique(x.begin(), x.end()) - x.begin(), 99000);
}

TEST(Limits, AreStatedWhenRefused) {
  EXPECT_REFUSED(Draws(Integers<int>{3, 3}, 1),
                 "low must be below high .low = 3, high = 3");
  EXPECT_REFUSED(Draws(Integers<int>{4, 3, true}, 1),
                 "low must be at most high");
  EXPECT_REFUSED(Draws(Integers<uint8_t>{0, 257}, 1), "must hold every value");
  EXPECT_REFUSED(Draws(Integers<uint8_t>{-1, 2}, 1), "must hold every value");
  EXPECT_REFUSED(Draws(BernoulliBits{NAN}, 1), "p must be from 0 to 1");
  EXPECT_REFUSED(Draws(Poisson<int32_t>{1e10}, 1),
                 "lam must be from 0 to 2e9 for int32");
  EXPECT_REFUSED(Draws(Poisson<int64_t>{2e15}, 1),
                 "lam must be from 0 to 1e15");
  EXPECT_REFUSED(Draws(Binomial<int>{2.5, 0.5}, 1), "n must be a whole number");
  EXPECT_REFUSED(Draws(Gamma<float>{-1}, 1), "shape must be from 0 to 1e30");
  EXPECT_REFUSED(Draws(Beta<double>{0, 1}, 1), "a must be above 0");
  EXPECT_REFUSED(Draws(Binomial<int64_t>{1e18, 0.5}, 1), "mean n p of at most");
  EXPECT_REFUSED(Draws(LogNormal<float>{0, 13}, 1), "at most 87");
  EXPECT_REFUSED(Draws(TruncatedNormal<float>{0, 1, 2, 2}, 1),
                 "low must be below high");
}

TEST(Limits, TakeDegenerateParameters) {
  EXPECT_THAT(Draws(Gamma<float>{0}, 1000), testing::Each(0));
  EXPECT_THAT(Draws(Weibull<float>{0}, 1000), testing::Each(0));
  EXPECT_THAT(Draws(Geometric<int>{1}, 100), testing::Each(1));
  EXPECT_THAT(Draws(LogSeries<int>{0}, 100), testing::Each(1));
  EXPECT_THAT(Draws(Zipf<int64_t>{1e4}, 100), testing::Each(1));
  EXPECT_THAT(Draws(NegativeBinomial<int>{3, 1}, 100), testing::Each(0));
  EXPECT_THAT(Draws(Hypergeometric<int>{7, 0, 5}, 100), testing::Each(5));
  EXPECT_THAT(Draws(Hypergeometric<int>{7, 9, 16}, 100), testing::Each(7));
  EXPECT_THAT(Draws(Gamma<double>{-0.0, 1e300}, 1000), testing::Each(0));
  EXPECT_THAT(Draws(Uniform<double>{1, 1}, 100), testing::Each(1));
  for (const Half x : Draws(Uniform<Half>{0.1f, 0.1f}, 100)) {
    EXPECT_EQ(static_cast<float>(x), 0x1.998p-4f);
  }
  const float alpha[] = {5, 9, 0, 8};
  float row[4];
  DirichletAt(alpha, 4, State{}, 0, row);
  EXPECT_EQ(row[2], 0);
  EXPECT_NEAR(row[0] + row[1] + row[3], 1, 1e-6);
}

// All the mass goes to one part, with chances in the ratio of the shapes.
template <typename T>
void ExpectTiniestShapesKeepTheirRatio() {
  constexpr T kTiniest = std::numeric_limits<T>::denorm_min();
  for (const T unit :
       {kTiniest, std::numeric_limits<T>::min() * 4, T{1e-20f}}) {
    const T alpha[] = {unit, 0, 3 * unit};
    int firsts = 0;
    for (int i = 0; i < 40000; ++i) {
      T row[3];
      DirichletAt(alpha, 3, State{}, i, row);
      ASSERT_TRUE(row[1] == 0 && row[0] + row[2] == 1) << unit;
      firsts += row[0] == 1 ? 1 : 0;
    }
    EXPECT_NEAR(firsts, 10000, 450) << unit;
    const auto x = Draws(Beta<T>{alpha[0], alpha[2]}, 40000);
    EXPECT_NEAR(std::accumulate(x.begin(), x.end(), 0.0), 10000, 450) << unit;
  }
}

TEST(Limits, TheTiniestShapesKeepTheirRatio) {
  ExpectTiniestShapesKeepTheirRatio<float>();
  ExpectTiniestShapesKeepTheirRatio<double>();
}

TEST(Limits, TheLargestShapesGiveTheirMeans) {
  EXPECT_THAT(Draws(Gamma<float>{1e30f}, 100),
              testing::Each(testing::FloatEq(1e30f)));
  EXPECT_THAT(Draws(Beta<double>{1e300, 1e300}, 100),
              testing::Each(testing::DoubleEq(0.5)));
  const float alpha[] = {1e18f, 1e18f};
  float row[2];
  DirichletAt(alpha, 2, State{}, 0, row);
  EXPECT_FLOAT_EQ(row[0], 0.5);
}

TEST(Bernoulli, SaturatesWhereItCannotThrow) {
  Engine engine(1);
  Engine certain(1);
  for (const double p : {1.5, double{INFINITY}}) {
    EXPECT_TRUE(Bernoulli{p}(engine));
    EXPECT_TRUE(Bernoulli{1}(certain));
    EXPECT_EQ(engine, certain);
    EXPECT_TRUE(ValueAt(Bernoulli{p}, kAllOnes, 0));
    EXPECT_TRUE(ValuesAt(Bernoulli{p}, kAllOnes, 0)[7]);
    EXPECT_EQ(ValueAt(BernoulliBits{p}, kAllOnes, 0), 255);
    EXPECT_EQ(ValueAt(BernoulliBits{-p}, kAllZeros, 0), 0);
  }
}

}  // namespace
}  // namespace philox::test
