// Ten billion draws of every distribution against its law.

#include <vector>

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/run.h"
#include "tests/distributions/histogram.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

class Billions : public GpuTest {};

using Count = unsigned long long;  // NOLINT(google-runtime-int): atomicAdd's.

template <typename T>
__global__ void CountBins(const T* values, uint64_t size,
                          const Histogram* given, Count* counts) {
  __shared__ Array<char, sizeof(Histogram)> storage alignas(Histogram);
  __shared__ unsigned local[Histogram::kMaxBins];
  auto& histogram = reinterpret_cast<Histogram&>(storage);
  histogram.last[threadIdx.x] = given->last[threadIdx.x];
  local[threadIdx.x] = 0;
  __syncthreads();
  for (uint64_t i = internal::ThreadInGrid(); i < size;
       i += gridDim.x * blockDim.x) {
    atomicAdd(&local[histogram.BinOf(OrderOf(values[i]))], 1);
  }
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], Count{local[threadIdx.x]});
}

TEST_F(Billions, FitTheirLawsOutToTheTails) {
  constexpr uint64_t kPart = 100'000'000;
  constexpr int kParts = 100;
  const DeviceArray<uint64_t> values(kPart);
  State state = State::FromSeed(150);
  for (const Law& law : AllLaws()) {
    if (law.most_draws < kPart * kParts) continue;
    const Histogram histogram(law, 1.0 * kPart * kParts);
    const DeviceArray<Histogram> on_device(std::vector{histogram});
    const DeviceArray<Count> counts(Histogram::kMaxBins);
    for (int part = 0; part < kParts; ++part) {
      philox::Run(
          law.sampler.arguments, StateInput::Of(HostState(state).words, true),
          {values.data(), kPart, {}},
          *cuda::MakeTarget(0, {reinterpret_cast<uintptr_t>(stream())}));
      VisitReal(law.sampler.schema().value.dtype, [&](auto zero) {
        CountBins<<<4224, Histogram::kMaxBins, 0, stream()>>>(
            reinterpret_cast<decltype(zero)*>(values.data()), kPart,
            on_device.data(), counts.data());
      });
    }
    const std::vector<Count> found = counts.Read(0, histogram.bins);
    EXPECT_GT(PValue({found.begin(), found.end()}, histogram.mass),
              kRejectBelow)
        << law.sampler.label;
  }
}

__global__ void CountBits(const uint64_t* words, Count* count) {
  if (const int bits = __popcll(words[internal::ThreadInGrid()])) {
    atomicAdd(count, static_cast<Count>(bits));
  }
}

TEST_F(Billions, ATinyProbabilityComesUpAsOftenAsItShould) {
  constexpr uint64_t kBytes = uint64_t{1} << 30;
  const DeviceArray<uint64_t> words(kBytes / 8);
  const DeviceArray<Count> hits(1);
  State state = State::FromSeed(151);
  for (int part = 0; part < 8; ++part) {
    cuda::Fill(BernoulliBits{1e-9}, state,
               {reinterpret_cast<uint8_t*>(words.data()), kBytes}, stream());
    CountBits<<<kBytes / 8 / 256, 256, 0, stream()>>>(words.data(),
                                                      hits.data());
  }
  EXPECT_NEAR(static_cast<double>(hits.Read()[0]), 0x1p36 * 1e-9, 42);
}

}  // namespace
}  // namespace philox::test
