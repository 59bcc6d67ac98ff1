// A count's fast try uses the GPU's own logarithm, so only a GPU can check it.

#include <cmath>
#include <cstdint>

#include "philox/distributions/binomial.h"
#include "philox/distributions/poisson.h"
#include "philox/kernels/cuda/internal/launcher.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

class CountFastTries : public GpuTest {};

struct Tally {
  unsigned declined;
  unsigned wrong;
};

template <typename Sampler>
__global__ void TryEveryWord(const Sampler sampler, Tally* tally) {
  using U = math::Exact<uint64_t>;
  const uint64_t word = internal::ThreadInGrid();
  const auto fast = sampler.Attempt(FastWords<U, 2>{{word, 0}, 0});
  if (!fast.accepted) {
    atomicAdd(&tally->declined, 1);
    return;
  }
  // A word's lowest uniform, then its highest.
  for (int end = 0; end < 2; ++end) {
    const AttemptWords<U, 2> both = {{word, end * uint64_t{UINT32_MAX}}, 0};
    if (sampler.Attempt(both).value != fast.value) atomicAdd(&tally->wrong, 1);
  }
}

template <typename D>
void ExpectRight(const D& distribution) {
  const DeviceArray<Tally> tally(1);
  TryEveryWord<<<1 << 24, 256>>>(internal::Prepare(distribution), tally.data());
  const auto [declined, wrong] = tally.Read()[0];
  EXPECT_EQ(wrong, 0u);
  EXPECT_GT(declined, 0u);
  EXPECT_LT(declined, 1u << 31);
}

TEST_F(CountFastTries, AreRightForEveryWordThatTheyAccept) {
  for (const double mean : {1.5, 2.9, 24.0, 1000.3, 7e5, 3e9}) {
    SCOPED_TRACE(mean);
    ExpectRight(Poisson<int64_t>{mean});
    ExpectRight(Binomial<int64_t>{std::ceil(mean / 0.3), 0.7});
  }
}

}  // namespace
}  // namespace philox::test
