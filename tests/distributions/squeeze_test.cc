// A fast try must accept nothing that the real test would reject.

#include <cmath>
#include <random>

#include "gtest/gtest.h"
#include "philox/distributions/beta.h"
#include "philox/distributions/gamma.h"
#include "philox/distributions/zipf.h"

namespace philox::internal {
namespace {

// Takes the largest test uniform that the fast try accepts, from `bits` of
// word 1.
template <typename S>
bool CheckEdge(const S& sampler, WordOf<S> bits, std::mt19937_64& random) {
  using Word = WordOf<S>;
  using U = math::Exact<Word>;
  FastWords<U, KindOf<S>::kMaxWords> fast = {};
  for (U& word : fast.words.elements) word = static_cast<Word>(random());
  // Often far out in a tail, or very near the middle.
  fast.words[0] = fast[0] >> static_cast<int>(random() % 12) ^
                  static_cast<Word>(0 - random() % 2);
  fast.words[1] = fast[1] & ~bits;
  for (Word bit = math::FormatOf<U>::kSign; bit != 0; bit >>= 1) {
    fast.words[1] = fast[1] | (bit & bits);
    if (!sampler.Attempt(fast).accepted) {
      fast.words[1] = fast[1] & ~(bit & bits);
    }
  }
  const auto tried = sampler.Attempt(fast);
  if (!tried.accepted) return false;
  AttemptWords<U, KindOf<S>::kMaxWords> real = {fast.words, 0};
  // The fast try must be right whatever the word that it does not read.
  if (sampler.fast_words() < sampler.words()) {
    real.words[sampler.words() - 1] = ~Word{0};
  }
  const auto trial = sampler.Attempt(real);
  EXPECT_TRUE(trial.accepted);
  EXPECT_EQ(trial.value.raw, tried.value.raw);
  return true;
}

template <typename T>
void CheckSqueezes() {
  std::mt19937_64 random(135);
  const auto shape = [&] {
    return static_cast<T>(
        std::pow(10, static_cast<double>(random() % 1100) / 100 - 2));
  };
  int accepted = 0;
  for (int i = 0; i < 20000 && !testing::Test::HasFailure(); ++i) {
    accepted +=
        CheckEdge(Prepare(Gamma<T>{shape()}), ~UnsignedLike<T>{0}, random);
    accepted += CheckEdge(Prepare(Beta<T>{shape(), shape()}), 0xFE, random);
  }
  EXPECT_GT(accepted, 30000);
}

TEST(Squeezes, LieUnderTheRealTestInFloat) { CheckSqueezes<float>(); }
TEST(Squeezes, LieUnderTheRealTestInDouble) { CheckSqueezes<double>(); }

// The real test of Zipf accepts what its squeeze does, so the squeeze is
// checked against the integral.
TEST(Squeezes, LeaveOutZipfsRejectedStrip) {
  for (int i = -200; i < 70; ++i) {
    const long double a = 1 + std::pow(1.1L, i);
    const long double squeeze =
        Prepare(Zipf<int64_t>{static_cast<double>(a)}).squeeze.raw;
    for (const long double k : {2, 3, 4, 5, 7, 10, 30, 100, 1000, 100000}) {
      const auto above = [&](long double offset) {
        return std::expm1((1 - a) * std::log1p(offset / k)) / (a - 1);
      };
      const long double edge = std::min(squeeze / (k * k) - 0.5L, 0.5L);
      EXPECT_LE((above(edge) - above(0.5)) * k, 1) << a << " " << k;
    }
  }
}

}  // namespace
}  // namespace philox::internal
