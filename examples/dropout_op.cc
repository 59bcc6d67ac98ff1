// A stateful op of your own, inside a CUDA graph: dropout that stores no mask.
//
// The forward pass reserves its numbers, which leaves a 24-byte snapshot of the
// state. The backward pass recomputes the mask from that snapshot. Each replay
// of the graph advances the state on the device, and so draws a new mask.

#include <cstdio>
#include <cstdlib>

#ifdef __CUDACC__
#include <philox/kernels/cuda/fill.h>
#include <philox/philox.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

namespace {

using philox::cuda::Check;

constexpr int kSize = 100'000;
constexpr float kDropRate = 0.25f;

PHILOX_DEVICE_INLINE float Mask(const philox::State& snapshot, int i) {
  const float u = philox::ValueAt(philox::Uniform<float>{}, snapshot, i);
  return u < kDropRate ? 0 : 1 / (1 - kDropRate);
}

__global__ void ApplyMask(const uint64_t* snapshot, const float* in, float* out,
                          int size) {
  const auto i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < size) out[i] = in[i] * Mask(philox::Load(snapshot), i);
}

void Backward(const uint64_t* snapshot, const float* dy, float* dx, int size,
              cudaStream_t stream) {
  ApplyMask<<<(size + 255) / 256, 256, 0, stream>>>(snapshot, dy, dx, size);
}

void Forward(philox::cuda::DeviceState state, uint64_t* snapshot,
             const float* x, float* y, int size, cudaStream_t stream) {
  philox::cuda::Reserve(philox::Uniform<float>{}, size, state,
                        philox::cuda::DeviceState{snapshot}, stream);
  ApplyMask<<<(size + 255) / 256, 256, 0, stream>>>(snapshot, x, y, size);
}

bool ReplaysMatchTheHost() {
  thrust::device_vector<uint64_t> words(3), snapshot(3);
  thrust::device_vector<float> x(kSize, 1), y(kSize), dy(kSize, 2), dx(kSize);
  const philox::cuda::DeviceState state{words.data().get()};
  cudaStream_t stream = nullptr;
  Check(cudaStreamCreate(&stream), "create a stream");

  cudaGraph_t graph = nullptr;
  cudaGraphExec_t step = nullptr;
  Check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), "capture");
  Forward(state, snapshot.data().get(), x.data().get(), y.data().get(), kSize,
          stream);
  Backward(snapshot.data().get(), dy.data().get(), dx.data().get(), kSize,
           stream);
  Check(cudaStreamEndCapture(stream, &graph), "capture");
  Check(cudaGraphInstantiate(&step, graph, 0), "instantiate the graph");

  // Seeding after capture works, since the graph holds only an address.
  philox::State twin = philox::State::FromSeed(7);
  philox::cuda::Store(twin, state, stream);
  bool match = true;
  for (int replay = 0; replay < 3; ++replay) {
    Check(cudaGraphLaunch(step, stream), "replay the graph");
    const thrust::host_vector<float> outputs = y, gradients = dx;
    const philox::State used =
        philox::cpu::Reserve(philox::Uniform<float>{}, kSize, twin);
    int dropped = 0;
    for (int i = 0; i < kSize; ++i) {
      match &= outputs[i] == Mask(used, i) && gradients[i] == 2 * outputs[i];
      dropped += outputs[i] == 0 ? 1 : 0;
    }
    std::printf("replay %d dropped %d of %d\n", replay, dropped, kSize);
  }
  return match;
}

}  // namespace
#endif  // __CUDACC__

// NOLINTNEXTLINE(bugprone-exception-escape): an error should end the example.
int main() {
#ifdef __CUDACC__
  if (int gpus = 0; cudaGetDeviceCount(&gpus) == cudaSuccess) {
    return ReplaysMatchTheHost() ? 0 : 1;
  }
#endif
  std::puts("skipped: there is no GPU");
  return std::getenv("PHILOX_REQUIRE_GPU") == nullptr ? 0 : 1;
}
