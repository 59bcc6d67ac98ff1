#include "philox/kernels/cuda/internal/late_error.h"

#include <cuda_runtime_api.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "philox/kernels/cuda/error.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

// Ours and not CUDA's, so that it can still be read after a cudaDeviceReset. It
// has its page to itself, since memory is mapped by the page.
struct alignas(4096) StatusPage {
  std::atomic<uint64_t> word = 0;
};
StatusPage status;

std::mutex report_lock;

// Returns the word's address on the current device.
uint64_t* MapStatusWord() {
  void* mapped = nullptr;
  if (cudaHostGetDevicePointer(&mapped, &status, 0) != cudaSuccess) {
    cudaGetLastError();
    // Mapping memory is no part of a graph, so a capture need not forbid it.
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    cudaThreadExchangeStreamCaptureMode(&mode);
    const cudaError_t code =
        cudaHostRegister(&status, sizeof(status),
                         cudaHostRegisterPortable | cudaHostRegisterMapped);
    cudaThreadExchangeStreamCaptureMode(&mode);
    cuda::Check(code, "map the status word");
    cuda::Check(cudaHostGetDevicePointer(&mapped, &status, 0),
                "map the status word");
  }
  return static_cast<uint64_t*>(mapped);
}

// The op's name, then those of its arrays; null where there is none.
using Names = std::array<const char*, kMaxArrays + 2>;

// Messages are kept for good, since a graph can send one at any time.
const char* MessageFor(const Names& names) {
  static auto& messages = *new std::map<Names, std::string>;
  std::string& message = messages[names];
  if (!message.empty()) return message.c_str();
  std::string arrays;
  for (size_t i = 1; i < names.size(); ++i) {
    if (names[i] == nullptr) continue;
    arrays.append(arrays.empty() ? "" : " or ").append(names[i]);
  }
  if (arrays.empty()) arrays = "its workspace";
  message = names[0] +
            (": an earlier call on a GPU found a bad entry in " + arrays) +
            ", and gave its element the marker; the same call on the CPU says "
            "which entry, and on_invalid asks for markers alone";
  return message.c_str();
}

}  // namespace

MarkerReport ReportFor(const Plan& plan) {
  const bool listed = plan.list.indices.size != 0;
  if (plan.array_count == 0 && !listed) return {};
  Names names = {plan.schema->name, listed ? "indices" : nullptr};
  for (int i = 0; i < plan.array_count; ++i) {
    if (plan.arrays[i].is_input) names[i + 2] = plan.arrays[i].name;
  }
  const std::lock_guard lock(report_lock);
  return {MapStatusWord(), AddressOf(MessageFor(names))};
}

void ThrowLateError() {
  if (status.word.load(std::memory_order_relaxed) == 0) return;
  if (const uint64_t message = status.word.exchange(0)) {
    Refuse(AsPointer<const char>(message));
  }
}

}  // namespace philox::internal

namespace philox::cuda {

void Check() {
  Check(cudaDeviceSynchronize(), "wait for the device");
  internal::ThrowLateError();
}

void Check(cudaStream_t stream) {
  Check(cudaStreamSynchronize(stream), "wait for the stream");
  internal::ThrowLateError();
}

}  // namespace philox::cuda
