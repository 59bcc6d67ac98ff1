// Every back end gives the frozen stream. CI also runs this on other
// processors, and with other compilers and versions of Highway.

#include "cli/digests.h"

#include <memory>
#include <set>
#include <stdexcept>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/skip.h"

namespace philox::cli {
namespace {

using cpu::InstructionSet;
using testing::IsEmpty;

TEST(Digests, CoverEveryTypeInTheCatalogAndEveryOp) {
  std::set<std::string> covered;
  for (const FrozenCase& frozen : Frozen().cases) {
    covered.insert(frozen.name);
    covered.insert(frozen.name + " " + std::string(NameOf(frozen.dtype)));
  }
  for (const Descriptor& type : Catalog()) {
    const std::string entry =
        type.name + (" " + std::string(NameOf(type.value.dtype)));
    EXPECT_EQ(covered.count(entry), 1u)
        << "add " << entry << " to cli/digests.txt";
  }
  EXPECT_THAT(covered,
              testing::IsSupersetOf({"permutation", "dirichlet", "categorical",
                                     "dropout", "stochastic_round",
                                     "from_bytes", "fold_in", "split"}));
}

class DigestsOnCpu : public testing::TestWithParam<InstructionSet> {};
INSTANTIATE_TEST_SUITE_P(Each, DigestsOnCpu,
                         testing::ValuesIn(cpu::SupportedInstructionSets()));

TEST_P(DigestsOnCpu, Match) {
  EXPECT_THAT(FindMismatches(*OpenCpu({0, GetParam()})), IsEmpty())
      << NameOf(GetParam());
}

// Or a build that lost its SIMD code would pass on the scalar path alone.
TEST(Digests, AreCheckedOnEachInstructionSetOfThisCpu) {
  std::set<InstructionSet> expected = {InstructionSet::kScalar};
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) expected.insert(InstructionSet::kAvx2);
  if (__builtin_cpu_supports("avx512vl")) {
    expected.insert(InstructionSet::kAvx512);
  }
#elif defined(__aarch64__)
  expected.insert(InstructionSet::kNeon);
#endif
  EXPECT_THAT(cpu::SupportedInstructionSets(),
              testing::UnorderedElementsAreArray(expected));
}

TEST(Digests, MatchOnCuda) {
  for (const auto kernel : {CudaKernel::kBySize, CudaKernel::kForLargeFills}) {
    std::unique_ptr<Device> device;
    try {
      device = OpenCuda(kernel);
    } catch (const std::runtime_error& error) {
      GTEST_SKIP() << test::SkipWithoutGpu(error.what());
    }
    EXPECT_THAT(FindMismatches(*device), IsEmpty()) << device->Describe();
  }
}

// Gets the last bit of a fill wrong, or its advance.
class FaultyDevice : public Device {
 public:
  explicit FaultyDevice(bool in_values) : in_values_(in_values) {}

  std::string Describe() const override { return "faulty"; }
  Part Fill(const Recipe& recipe, const State& state,
            const Rows& rows) override {
    Part part = cpu_->Fill(recipe, state, rows);
    values_.assign(static_cast<const char*>(part.values), rows.Bytes(recipe));
    part.values = values_.data();
    if (in_values_) {
      values_.back() ^= 1;
    } else {
      part.next = Skip(part.next, 1);
    }
    return part;
  }

 private:
  bool in_values_;
  std::unique_ptr<Device> cpu_ = OpenCpu({});
  std::string values_;
};

TEST(Digests, NoticeOneWrongBitAndAWrongAdvance) {
  const FrozenCase& frozen = Frozen().cases.front();
  for (const bool in_values : {true, false}) {
    FaultyDevice device(in_values);
    EXPECT_NE(ComputeDigest(frozen, device), frozen.digest);
  }
}

}  // namespace
}  // namespace philox::cli
