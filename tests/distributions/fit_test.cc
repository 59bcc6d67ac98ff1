#include <algorithm>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "philox/kernels/run.h"
#include "tests/distributions/histogram.h"

namespace philox::test {
namespace {

constexpr size_t kDraws = 1 << 23;

std::vector<double> Count(const Law& law, const Histogram& histogram,
                          State state) {
  std::vector<double> counts(histogram.bins);
  VisitReal(law.sampler.schema().value.dtype, [&](auto zero) {
    decltype(zero) values[8192];
    for (size_t done = 0; done < kDraws; done += std::size(values)) {
      Run(law.sampler.arguments, StateInput::Of(HostState(state).words, true),
          {values, std::size(values), {}}, CpuTarget());
      for (const auto value : values) ++counts[histogram.BinOf(OrderOf(value))];
    }
  });
  return counts;
}

// A complex value is two real ones, which other tests check. TensorFlow's
// 16-bit uniforms lie on a coarse grid of their own, and are checked against
// records.
TEST(Laws, CoverTheRegistry) {
  const std::vector<Law> laws = AllLaws();
  for (const Schema* schema : AllDistributions()) {
    const Schema& type = *schema;
    if (type.value.dtype >= DType::kComplex64 ||
        (type.name == std::string_view("tensorflow_uniform") &&
         type.value.size == 2)) {
      continue;
    }
    EXPECT_TRUE(std::any_of(
        laws.begin(), laws.end(),
        [&](const Law& law) { return &law.sampler.schema() == &type; }))
        << type.name << " " << NameOf(type.value.dtype)
        << " has no law in tests/distributions/laws.cc";
  }
}

// Each check is also run with a planted bias, to show that it can fail: the
// lower half of the mass loses 1% of its draws.
TEST(GoodnessOfFit, HoldsForEveryLawAndCatchesAOnePercentBias) {
  uint64_t seed = 100;
  int planted = 0;
  const std::vector<Law> laws = AllLaws();
  for (const Law& law : laws) {
    const Histogram histogram(law, kDraws);
    ASSERT_GE(histogram.bins, 2) << law.sampler.label;
    std::vector<double> counts = Count(law, histogram, State::FromSeed(++seed));
    EXPECT_GT(PValue(counts, histogram.mass), kRejectBelow)
        << law.sampler.label;

    double lower = 0;
    for (int bin = 0; lower + histogram.mass[bin] / 2 < 0.5; ++bin) {
      lower += histogram.mass[bin];
      counts[bin] *= 0.99;
    }
    // Where one value has nearly all the mass, there is no such half.
    if (lower < 0.25 || lower > 0.75) continue;
    EXPECT_LT(PValue(counts, histogram.mass), kRejectBelow)
        << law.sampler.label;
    ++planted;
  }
  EXPECT_GE(planted, laws.size() * 19 / 20);
}

}  // namespace
}  // namespace philox::test
