#include <optional>
#include <string>
#include <utility>

#include "philox/kernels/cuda/fill.h"
#include "tests/support/backend.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

using internal::FillKernel;
using internal::Geometry;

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
  void DoFill(const AnyDistribution& distribution, const StateInput& state,
              const AnyView& out, const Placement& where,
              OnInvalid on_invalid) const override {
    internal::FillOnDevice(distribution, {state}, out, where, nullptr,
                           on_invalid, nullptr, geometry_);
    cuda::Check();
  }
  void DoRun(const AnyOp& op, const StateInput& state, const AnyView& out,
             const Placement& where, OnInvalid on_invalid) const override {
    std::visit(
        [&](const auto& any) {
          internal::FillOnDevice(any, {state}, out, where, nullptr, on_invalid);
        },
        op);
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
      new CudaBackend("cuda_general_7", Geometry{FillKernel::kGeneral, 7}),
      new CudaBackend("cuda_runs_3", Geometry{FillKernel::kRuns, 3}),
      new CudaBackend("cuda_runs_64", Geometry{FillKernel::kRuns, 64})};
  return backends;
}

}  // namespace philox::test
