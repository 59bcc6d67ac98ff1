// A gamma's guess must accept nothing that the real test would reject.

#include <cmath>
#include <random>

#include "gtest/gtest.h"
#include "philox/distributions/beta.h"
#include "philox/distributions/gamma.h"

namespace philox::internal {
namespace {

// Takes the largest test uniform that the guess accepts, from `bits` of word 1.
template <typename S>
bool CheckEdge(const S& sampler, typename S::Word bits,
               std::mt19937_64& random) {
  using Word = typename S::Word;
  using U = math::Exact<Word>;
  GuessWords<U, S::kMaxWords> guess = {};
  for (U& word : guess.words.elements) word = static_cast<Word>(random());
  // Often far out in a tail, or very near the middle.
  guess.words[0] = guess[0] >> static_cast<int>(random() % 12) ^
                   static_cast<Word>(0 - random() % 2);
  guess.words[1] = guess[1] & ~bits;
  for (Word bit = math::FormatOf<U>::kSign; bit != 0; bit >>= 1) {
    guess.words[1] = guess[1] | (bit & bits);
    if (!sampler.Attempt(guess).accepted) {
      guess.words[1] = guess[1] & ~(bit & bits);
    }
  }
  const auto guessed = sampler.Attempt(guess);
  if (!guessed.accepted) return false;
  AttemptWords<U, S::kMaxWords> real = {guess.words, 0};
  if (S::kWordsThatGuessSpares == 1) real.words[sampler.words() - 1] = ~Word{0};
  const auto trial = sampler.Attempt(real);
  EXPECT_TRUE(trial.accepted);
  EXPECT_EQ(trial.value.raw, guessed.value.raw);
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
        CheckEdge(Gamma<T>{shape()}.Prepare(), ~UnsignedLike<T>{0}, random);
    accepted += CheckEdge(Beta<T>{shape(), shape()}.Prepare(), 0xFE, random);
  }
  EXPECT_GT(accepted, 30000);
}

TEST(Squeezes, LieUnderTheRealTestInFloat) { CheckSqueezes<float>(); }
TEST(Squeezes, LieUnderTheRealTestInDouble) { CheckSqueezes<double>(); }

}  // namespace
}  // namespace philox::internal
