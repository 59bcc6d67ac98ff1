// A user's program. It draws normals in two halves, with a checkpoint between
// them, and writes their bytes to standard output.

#include <philox/kernels/cpu/fill.h>
#include <philox/philox.h>
#include <philox/state_io/checkpoint_file.h>

#include <cstdio>
#include <vector>

#ifdef WITH_CUDA
#include <philox/kernels/cuda/backup.h>
#include <philox/kernels/cuda/fill.h>

// Linked everywhere, but run only where there is a GPU.
bool GpuAgrees(const std::vector<float>& expected) {
  void* memory = nullptr;
  if (cudaMallocHost(&memory, expected.size() * sizeof(float)) != cudaSuccess) {
    std::fputs("skipped: the CUDA fill, for want of a GPU\n", stderr);
    return true;
  }
  auto* const x = static_cast<float*>(memory);
  philox::cuda::FillAt(philox::Normal<float>{}, philox::State::FromSeed(42),
                       {x, expected.size()}, nullptr);
  philox::cuda::Check(cudaDeviceSynchronize(), "fill");
  return std::vector(x, x + expected.size()) == expected;
}
#endif

int main() {
  constexpr size_t kHalf = 50000;
  const philox::Normal<float> normal;
  std::vector<float> x(2 * kHalf);

  philox::State state = philox::State::FromSeed(42);
  philox::cpu::Fill(normal, state, {x.data(), kHalf});
  philox::SaveCheckpoint("run.philox", {{"noise", state}});
  philox::State resumed = philox::LoadCheckpoint("run.philox").state("noise");
  philox::cpu::Fill(normal, resumed, {x.data() + kHalf, kHalf});

#ifdef WITH_CUDA
  if (!GpuAgrees(x)) return 1;
#endif
  return std::fwrite(x.data(), sizeof(float), x.size(), stdout) == x.size() ? 0
                                                                            : 1;
}
