// Random strings of calls, against the cuRAND that is installed.

// Makes cuRAND's device functions host functions too.
#undef QUALIFIERS
#define QUALIFIERS static __forceinline__ __host__ __device__
#include <curand_kernel.h>

#include <cstdio>
#include <random>
#include <vector>

#include "tests/compat/curand_compare.h"
#include "tests/compat/records.h"
#include "tests/support/backend.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

using Ours = compat::curandStatePhilox4_32_10_t;
using Theirs = ::curandStatePhilox4_32_10_t;
using Transcripts = std::vector<Transcript>;

static_assert(sizeof(Ours) == sizeof(Theirs) &&
              alignof(Ours) == alignof(Theirs));

constexpr int kThreads = 128;

std::vector<Script> RandomScripts() {
  std::mt19937_64 random(40);
  // Half are close to a carry.
  const auto position = [&] {
    return random() % 2 == 0 ? random() : ~(random() % 8) >> random() % 3 * 30;
  };
  std::vector<Script> scripts(400 * kThreads);
  for (Script& script : scripts) {
    script = {random(), position(), position(), {}};
    for (int i = 0; i < kMaxCalls; ++i) {
      script.calls[i] = kCallLetters[random() % (sizeof(kCallLetters) - 1)];
    }
  }
  return scripts;
}

template <typename CurandState>
__global__ void PlayKernel(const Script* scripts, Transcript* transcripts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  Play<CurandState>(scripts[i], transcripts[i]);
}

template <typename CurandState>
Transcripts OnGpu() {
  const DeviceArray<Script> scripts(RandomScripts());
  const DeviceArray<Transcript> transcripts(scripts.size());
  PlayKernel<CurandState><<<scripts.size() / kThreads, kThreads>>>(
      scripts.data(), transcripts.data());
  Ok(cudaGetLastError());
  return transcripts.Read();
}

template <typename CurandState>
Transcripts OnCpu() {
  Transcripts transcripts;
  for (const Script& script : RandomScripts()) {
    Play<CurandState>(script, transcripts.emplace_back());
  }
  return transcripts;
}

// Tails are longer than in the recorded cases, and cuRAND's two float normals
// differ from each other by up to an ULP of the angle times the radius.
void ExpectAlike(const Transcripts& ours, const Transcripts& theirs) {
  Differences differences;
  for (size_t i = 0; i < ours.size(); ++i) differences.Add(ours[i], theirs[i]);
  std::printf("normals differ by up to %.2g in float, %.2g in double\n",
              differences.float_normal, differences.double_normal);
  EXPECT_EQ(differences.exact, 0);
  EXPECT_LE(differences.float_normal, 2 * kFloatTolerance);
  EXPECT_LE(differences.double_normal, kDoubleTolerance);
}

TEST(CurandOnCpu, MatchesTheRealOne) {
  ExpectAlike(OnCpu<Ours>(), OnCpu<Theirs>());
}

using CurandOnGpu = GpuTest;

TEST_F(CurandOnGpu, MatchesTheRealOne) {
  ExpectAlike(OnGpu<Ours>(), OnGpu<Theirs>());
}

TEST_F(CurandOnGpu, HasTheBitsOfTheCpu) {
  EXPECT_TRUE(SameBytes(OnGpu<Ours>(), OnCpu<Ours>()));
}

}  // namespace
}  // namespace philox::test
