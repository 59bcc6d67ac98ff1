#include <algorithm>
#include <vector>

#include "gtest/gtest.h"
#include "philox/compat/curand_kernel.h"
#include "philox/distributions/uniform_positive.h"
#include "tests/compat/curand_compare.h"
#include "tests/compat/records.h"

namespace philox::test {
namespace {

using compat::curandStatePhilox4_32_10_t;

TEST(Curand, GivesEveryRecordedResultAndState) {
  const std::vector<Record> records = ReadRecords("curand_calls.txt");
  ASSERT_EQ(records.size(), 280u);
  for (const auto& [line, calls, groups] : records) {
    SCOPED_TRACE(line);
    Script script = {groups[0][0], groups[0][1], groups[0][2], {}};
    calls.copy(script.calls, kMaxCalls);
    Transcript ours = {};
    Play<curandStatePhilox4_32_10_t>(script, ours);

    Transcript theirs = {};
    for (const uint64_t bits : groups[1]) theirs.Add(Kind::kExact, bits);
    std::copy(groups[2].begin(), groups[2].end(), theirs.state.elements);
    Differences differences;
    differences.Add(ours, theirs);
    EXPECT_EQ(differences.exact, 0);
    EXPECT_LE(differences.float_normal, kFloatTolerance);
    EXPECT_LE(differences.double_normal, kDoubleTolerance);
  }
}

// What docs/migration.md promises to code that drops its array of states.
TEST(Curand, IsAnEngineOnASubsequence) {
  curandStatePhilox4_32_10_t state;
  curand_init(42, 7, 5, &state);
  Engine engine(Subsequence(State::FromSeed(42), 7), 5);
  for (int i = 0; i < 9; ++i) {
    EXPECT_EQ(ToEngine(state), engine);
    EXPECT_EQ(curand(&state), engine());
    EXPECT_EQ(curand_uniform(&state), UniformPositive<float>{}(engine));
    skipahead(3, &state);
    engine.discard(3);
  }
}

}  // namespace
}  // namespace philox::test
