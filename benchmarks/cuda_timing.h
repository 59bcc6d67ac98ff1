#ifndef PHILOX_BENCHMARKS_CUDA_TIMING_H_
#define PHILOX_BENCHMARKS_CUDA_TIMING_H_

#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <string>

#include "benchmarks/rows.h"
#include "philox/kernels/cuda/error.h"

namespace philox::bench {

inline void Ok(cudaError_t code) { cuda::Check(code, "run a benchmark"); }

inline cudaStream_t TheStream() {
  static cudaStream_t stream = [] {
    cudaStream_t created = nullptr;
    Ok(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking));
    return created;
  }();
  return stream;
}

// Seconds for one call on TheStream(): the median of 9 batches of calls made
// back to back, or of replays of a graph that holds one batch.
inline double TimeOnGpu(uint64_t bytes, bool in_graph,
                        const std::function<void()>& work) {
  const int calls = bytes >> 26 == 0 ? 100 : 2;
  const auto batch = [&] {
    for (int i = 0; i < calls; ++i) work();
  };
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  if (in_graph) {
    Ok(cudaStreamBeginCapture(TheStream(), cudaStreamCaptureModeRelaxed));
    batch();
    Ok(cudaStreamEndCapture(TheStream(), &graph));
    Ok(cudaGraphInstantiate(&replay, graph, 0));
  }
  std::array<cudaEvent_t, 11> events = {};
  for (cudaEvent_t& event : events) Ok(cudaEventCreate(&event));
  for (cudaEvent_t event : events) {
    in_graph ? Ok(cudaGraphLaunch(replay, TheStream())) : batch();
    Ok(cudaEventRecord(event, TheStream()));
  }
  Ok(cudaStreamSynchronize(TheStream()));
  Ok(cudaGetLastError());
  std::array<float, 9> milliseconds = {};
  for (size_t i = 0; i < milliseconds.size(); ++i) {
    Ok(cudaEventElapsedTime(&milliseconds[i], events[i + 1], events[i + 2]));
  }
  for (cudaEvent_t event : events) Ok(cudaEventDestroy(event));
  if (in_graph) {
    Ok(cudaGraphExecDestroy(replay));
    Ok(cudaGraphDestroy(graph));
  }
  std::sort(milliseconds.begin(), milliseconds.end());
  return milliseconds[4] / 1e3 / calls;
}

// `set_up()` returns the work to time. Small rows are timed in a graph too.
inline void RegisterOnGpu(
    const Row& row, uint64_t bytes, const std::string& who,
    const std::function<std::function<void()>()>& set_up) {
  for (const bool in_graph : {false, true}) {
    if (in_graph && bytes >> 26 != 0) continue;
    const std::string name = row.Name(in_graph ? "cuda graph" : "cuda", who);
    Register(name, bytes, [=] {
      const std::function<void()> work = set_up();
      // The warm-up call is the one that benchmarks/gpu_units.py profiles.
      nvtxRangePushA("warm-up");
      nvtxRangePushA(name.c_str());
      work();
      nvtxRangePop();
      nvtxRangePop();
      return TimeOnGpu(bytes, in_graph, work);
    });
  }
}

void RegisterCudaPeers(const Row& row, const Arena& arena);
void RegisterLattice(const Arena& arena);

}  // namespace philox::bench

#endif  // PHILOX_BENCHMARKS_CUDA_TIMING_H_
