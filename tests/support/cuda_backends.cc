#include <optional>
#include <string>
#include <utility>

#include "philox/kernels/cuda/target.h"
#include "tests/support/backend.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

using cuda::Geometry;
using Kernel = Geometry::Kernel;

class CudaBackend : public Backend {
 public:
  CudaBackend(std::string name, std::optional<Geometry> geometry)
      : name_(std::move(name)), geometry_(geometry) {}

  std::string name() const override { return name_; }
  bool is_gpu() const override { return true; }
  std::string WhyUnavailable() const override { return WhyNoGpu(); }
  // Unlike a copy in device memory, this lets a test body be the CPU's.
  std::shared_ptr<void> Allocate(size_t bytes) const override {
    void* memory = nullptr;
    Ok(cudaMallocManaged(&memory, bytes));
    return {memory, cudaFree};
  }
  void Run(const Request& request, OnInvalid on_invalid) const override {
    cuda::MakeTarget(0, {0, on_invalid, geometry_})
        ->Run({request.arguments,
               request.state.OnDevice(request.state.in_memory), request.out,
               request.where, request.workspace});
    cuda::Check();
  }

 private:
  std::string name_;
  std::optional<Geometry> geometry_;
};

}  // namespace

// Forced geometries give small outputs the paths that large ones take.
const std::vector<const Backend*>& Backends() {
  static const auto& backends = *new std::vector<const Backend*>{
      new CudaBackend("cuda", std::nullopt),
      new CudaBackend("cuda_general_7", Geometry{Kernel::kGeneral, 7}),
      new CudaBackend("cuda_runs_3", Geometry{Kernel::kRuns, 3}),
      new CudaBackend("cuda_runs_64", Geometry{Kernel::kRuns, 64})};
  return backends;
}

}  // namespace philox::test
