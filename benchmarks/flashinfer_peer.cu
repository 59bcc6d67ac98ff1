// FlashInfer's samplers as C functions, for benchmarks/sampling.py. Its kernels
// are headers in its wheel:
//
//   nvcc -O3 -std=c++17 -arch=sm_90a --expt-relaxed-constexpr -shared
//        -Xcompiler -fPIC -I WHEEL/flashinfer/data/include
//        benchmarks/flashinfer_peer.cu -o flashinfer_peer.so

#include <cstddef>
#include <cstdint>
#include <flashinfer/sampling.cuh>

// `probabilities` is as large as `logits`. With a top_k, it filters by that and
// top_p at once, which is FlashInfer's quicker form for few rows.
extern "C" int Sample(float* logits, float* probabilities, int* tokens,
                      bool* valid, void* workspace, size_t workspace_bytes,
                      uint32_t rows, uint32_t size, int top_k, float top_p,
                      cudaStream_t stream) {
  namespace sampling = flashinfer::sampling;
  if (top_k == 0 && top_p == 1) {
    return sampling::SamplingFromLogits<float, int>(logits, tokens, nullptr,
                                                    rows, size, true, nullptr,
                                                    1, nullptr, 0, stream);
  }
  const cudaError_t code = sampling::OnlineSoftmax<float>(
      logits, probabilities, rows, size, nullptr, 1, workspace, workspace_bytes,
      true, stream);
  if (code != cudaSuccess) return code;
  if (top_k == 0) {
    return sampling::TopPSamplingFromProb<float, int>(
        probabilities, tokens, valid, nullptr, nullptr, rows, top_p, size, true,
        nullptr, 1, nullptr, 0, stream);
  }
  return sampling::TopKTopPSamplingFromProb<float, int>(
      probabilities, nullptr, nullptr, tokens, valid, nullptr, rows, top_k,
      top_p, size, true, nullptr, 1, nullptr, 0, stream);
}
