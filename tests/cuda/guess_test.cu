// A count's guess uses the GPU's own logarithm, so only a GPU can check it.

#include <cmath>
#include <cstdint>

#include "philox/distributions/binomial.h"
#include "philox/distributions/poisson.h"
#include "philox/kernels/cuda/stream.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

class CountGuesses : public GpuTest {};

struct Tally {
  unsigned declined;
  unsigned wrong;
};

template <typename Sampler>
__global__ void TryEveryWord(const Sampler sampler, Tally* tally) {
  using U = math::Exact<uint64_t>;
  const uint64_t word = internal::ThreadInGrid();
  const auto guess = sampler.Attempt(GuessWords<U, 2>{{word, 0}, 0});
  if (!guess.accepted) {
    atomicAdd(&tally->declined, 1);
    return;
  }
  // A word's lowest uniform, then its highest.
  for (int end = 0; end < 2; ++end) {
    const AttemptWords<U, 2> both = {{word, end * uint64_t{UINT32_MAX}}, 0};
    if (sampler.Attempt(both).value != guess.value) atomicAdd(&tally->wrong, 1);
  }
}

template <typename D>
void ExpectRight(const D& distribution) {
  const DeviceArray<Tally> tally(1);
  TryEveryWord<<<1 << 24, 256>>>(distribution.Prepare(), tally.data());
  const auto [declined, wrong] = tally.Read()[0];
  EXPECT_EQ(wrong, 0u);
  EXPECT_GT(declined, 0u);
  EXPECT_LT(declined, 1u << 31);
}

TEST_F(CountGuesses, AreRightForEveryWordThatTheyAccept) {
  for (const double mean : {1.5, 2.9, 24.0, 1000.3, 7e5, 3e9}) {
    SCOPED_TRACE(mean);
    ExpectRight(Poisson<int64_t>{mean});
    ExpectRight(Binomial<int64_t>{std::ceil(mean / 0.3), 0.7});
  }
}

}  // namespace
}  // namespace philox::test
