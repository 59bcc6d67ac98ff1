#include <vector>

#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/run.h"
#include "tests/support/backend.h"
#include "tests/support/cases.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

class Large : public GpuTest {};

constexpr State kState = {UINT32_MAX - 1000, 60};

TEST_F(Large, EveryDistributionGivesTheCpusBytes) {
  constexpr size_t kSize = (1 << 22) + 3;
  const DeviceArray<char> x(16 * kSize);
  for (const Case& c : AllCases()) {
    std::vector<char> expected(kSize * c.value_size());
    const auto state = StateInput::Of(kState);
    philox::Run(c.arguments, state, {expected.data(), kSize, {}}, CpuTarget());
    philox::Run(c.arguments, state, {x.data(), kSize, {}},
                *cuda::MakeTarget(0));
    EXPECT_TRUE(SameBytes(x.Read(0, expected.size()), expected)) << c.label;
  }
}

// With a step of 2, each element is an item of the general kernel.
TEST_F(Large, FillsPassTwoToThe32Elements) {
  constexpr uint64_t kSize = (uint64_t{1} << 32) + 17;
  const DeviceArray<uint8_t> x(kSize + 1);
  for (const uint64_t step : {1, 2}) {
    const Bits<uint8_t> bits;
    cuda::Options options;
    if (step == 2) options.geometry = {cuda::Geometry::Kernel::kGeneral, 1};
    philox::Run(ArgumentsOf(bits), StateInput::Of(kState),
                {x.data(), kSize, {}}, *cuda::MakeTarget(0, options),
                Window{kSize * step, {}, step});
    for (const uint64_t first : {0ul, (1ul << 31) - 5000, kSize - 10000}) {
      std::vector<uint8_t> expected(10000);
      cpu::FillAt(bits, kState, expected,
                  Window{kSize * step, first * step, step});
      EXPECT_TRUE(SameBytes(x.Read(first, 10000), expected)) << first;
    }
    EXPECT_EQ(x.Read(kSize, 1)[0], 0);
  }
}

}  // namespace
}  // namespace philox::test
