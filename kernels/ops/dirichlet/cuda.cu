#include <cstdint>

#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/fill_kernels.cuh"
#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/ops/dirichlet/schema.h"

namespace philox::internal {

namespace {

// Each lane keeps this many of DirichletRow's 32 partial sums.
constexpr int kSumsPerLane = 4;

template <typename T>
__device__ math::Exact<T> Add(math::Exact<T> a, math::Exact<T> b) {
  return a + b;
}

template <typename T>
__device__ math::Exact<T> Higher(math::Exact<T> a, math::Exact<T> b) {
  return DirichletRow<T>::Higher(a, b);
}

// Eight lanes have all 32 partial sums. A shorter row takes fewer lanes, since
// the sums that they leave out would be 0.
template <typename T>
struct NormalizeOnLanes {
  using X = math::Exact<T>;

  __device__ void operator()(const LaneGroup& group, const DeviceRows& rows,
                             const Row& item) const {
    DirichletRow<T> row = GammasOf<T>(rows.layout, item);
    if (item.draws == 0) row.size = 0;
    const auto lanes = static_cast<int>(group.size());
    const X peak = group.Reduce(row.Peak(group.rank(), lanes), Higher<T>);
    Array<X, kSumsPerLane> sums = {0, 0, 0, 0};
    for (int64_t first = group.rank(); first < row.size;
         first += row.kPartials) {
#pragma unroll
      for (int i = 0; i < kSumsPerLane; ++i) {
        const int64_t j = first + int64_t{i} * lanes;
        if (j < row.size) sums[i] = sums[i] + row.GammaAt(j, peak);
      }
    }
    const X sum =
        group.Reduce((sums[0] + sums[2]) + (sums[1] + sums[3]), Add<T>);
    if (!row.Divide(peak, sum, group.rank(), lanes) && row.size != 0) {
      rows.layout.report.Send();
    }
  }
};

// The partial sums are 32 chains of additions, which only one warp can work on.
// So the whole thread block loads gammas for it, a stretch at a time. Each
// thread block of a cluster makes the whole sum for itself.
template <typename T>
struct NormalizeOnBlocks {
  using X = math::Exact<T>;
  static constexpr int kLoadsPerThread = 32 / sizeof(T);

  size_t Configure(GroupSize size) const {
    return size.threads * kLoadsPerThread * sizeof(T);
  }

  __device__ void operator()(BlockGroup& group, const DeviceRows& rows,
                             const Row& item) const {
    const DirichletRow<T> row = GammasOf<T>(rows.layout, item);
    const auto threads = static_cast<int>(group.size());
    const X peak = group.Reduce(row.Peak(group.rank(), threads), Higher<T>);
    const X sum = Sum(row, peak);
    group.Sync();  // Every thread block has read the gammas.
    if (!row.Divide(peak, sum, group.rank(), threads)) {
      rows.layout.report.Send();
    }
  }

  __device__ static X Sum(const DirichletRow<T>& row, X peak) {
    extern __shared__ uint4 shared[];
    X* const stretch = reinterpret_cast<X*>(shared);
    const uint32_t length = blockDim.x * kLoadsPerThread;
    const auto load = [&](int64_t first) {
      return EachSlot<kLoadsPerThread>([&](int i) {
        const int64_t j = first + i * blockDim.x + threadIdx.x;
        return j < row.size ? X(row.values[j * row.stride])
                            : -math::Infinity<X>();
      });
    };
    X sum = 0;
    auto next = load(0);
    for (int64_t first = 0; first < row.size; first += length) {
#pragma unroll
      for (int i = 0; i < kLoadsPerThread; ++i) {
        stretch[i * blockDim.x + threadIdx.x] = row.GammaOf(next[i], peak);
      }
      next = load(first + length);
      __syncthreads();
      if (threadIdx.x < kWarpSize) {
#pragma unroll 16
        for (uint32_t j = threadIdx.x; j < length; j += kWarpSize) {
          sum = sum + stretch[j];
        }
      }
      __syncthreads();
    }
    if (threadIdx.x < kWarpSize) {
      stretch[threadIdx.x] = LaneGroup().Reduce(sum, Add<T>);
    }
    __syncthreads();
    return stretch[0];
  }
};

template <typename T>
void Normalize(DeviceRows rows, const Launcher& on) {
  const uint64_t size = rows.layout.event.extent;
  uint32_t lanes = 1;
  while (lanes * kSumsPerLane <
         std::min<uint64_t>(size, DirichletRow<T>::kPartials)) {
    lanes *= 2;
  }
  const bool fills_gpu = rows.layout.rows * lanes >= kBusyWarps * kWarpSize;
  if (size <=
      (fills_gpu ? kLongestDirichletOnLanes : kLongestDirichletOnLanes / 8)) {
    return LaunchOnLanes(NormalizeOnLanes<T>{}, lanes, rows, on);
  }
  rows.layout.CutDraws(1);
  // A cluster repeats the sum, so it is only for a GPU that would be idle.
  const uint64_t threads = std::min(
      size / 8, std::max<uint64_t>(kBusyWarps * kWarpSize / rows.layout.rows,
                                   kMaxRowThreads));
  LaunchOnBlocks(NormalizeOnBlocks<T>{},
                 GroupSize::For(threads, kMaxRowThreads), rows, on);
}

}  // namespace

template <>
void RunModuleOnCuda<DirichletOp>(const Request& request,
                                  const cuda::Options& options) {
  const FillPlan gammas = PlanFill(request);
  DeviceRows rows = {{}, PlanRows(request, SharedRows::kApart).layout};
  const CudaCall call(gammas, request.state, options);
  rows.layout.report = call.report();
  VisitPlace(FloatTypes{}, request, [&](auto type) {
    using T = typename decltype(type)::Type;
    const DirichletGamma<T> scalars;
    LaunchFill(gammas,
               DistributionKernels<DirichletGamma<T>>::ForArrays(
                   &scalars, gammas.in_place),
               call);
    if (gammas.out.size != 0) Normalize<T>(rows, call);
  });
}

}  // namespace philox::internal
