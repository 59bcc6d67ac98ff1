// Every back end gives the frozen stream. CI also runs this on other
// processors, and with other compilers and versions of Highway.

#include "conformance/digests.h"

#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "philox/kernels/run.h"
#include "tests/support/skip.h"

namespace philox::conformance {
namespace {

using cpu::InstructionSet;
using testing::IsEmpty;

TEST(Digests, CoverEverythingInTheRegistry) {
  std::set<std::string> covered;
  for (const FrozenCase& frozen : Frozen().cases) {
    covered.insert(frozen.name);
    covered.insert(frozen.name + " " + std::string(NameOf(frozen.dtype)));
  }
  for (const Schema* named : AllSchemas()) {
    for (const Schema* schema : *named->by_dtype) {
      if (schema == nullptr) continue;
      const std::string entry =
          schema->name + (" " + std::string(NameOf(schema->value.dtype)));
      EXPECT_EQ(covered.count(entry), 1u)
          << "add " << entry << " to conformance/digests.txt";
    }
  }
  EXPECT_THAT(covered,
              testing::IsSupersetOf({"from_bytes", "fold_in", "split"}));
}

class DigestsOnCpu : public testing::TestWithParam<InstructionSet> {};
INSTANTIATE_TEST_SUITE_P(Each, DigestsOnCpu,
                         testing::ValuesIn(cpu::SupportedInstructionSets()));

TEST_P(DigestsOnCpu, Match) {
  EXPECT_THAT(FindMismatches(CpuTarget({0, GetParam(), OnInvalid::kMark})),
              IsEmpty())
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
  const cuda::Geometry for_large_fills = {cuda::Geometry::Kernel::kRuns, 3};
  for (const auto& geometry : {std::optional(for_large_fills), {}}) {
    std::unique_ptr<Target> target;
    try {
      target = cuda::MakeTarget(0, {0, OnInvalid::kMark, geometry});
      target->Allocate(1);
    } catch (const std::runtime_error& error) {
      GTEST_SKIP() << test::SkipWithoutGpu(error.what());
    }
    EXPECT_THAT(FindMismatches(*target), IsEmpty()) << target->Describe();
  }
}

// Gets the first bit of a fill wrong, or its advance.
class FaultyTarget : public CpuTarget {
 public:
  explicit FaultyTarget(bool in_values) : in_values_(in_values) {}

  void Run(const Request& request) const override {
    CpuTarget::Run(request);
    if (in_values_) {
      *static_cast<char*>(request.out.data) ^= 1;
    } else {
      Skip(request.state.words, 1, nullptr);
    }
  }

 private:
  bool in_values_;
};

TEST(Digests, NoticeOneWrongBitAndAWrongAdvance) {
  const FrozenCase& frozen = Frozen().cases.front();
  for (const bool in_values : {true, false}) {
    EXPECT_NE(ComputeDigest(frozen, FaultyTarget(in_values)), frozen.digest);
  }
}

}  // namespace
}  // namespace philox::conformance
