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
  // A thread loads this many consecutive terms of its lane's chain.
  static constexpr int kTerms = 32 / sizeof(T);
  struct alignas(16) Terms {
    Array<X, kTerms> values;
  };

  size_t Configure(GroupSize size) const {
    return size.threads * sizeof(Terms);
  }

  __device__ void operator()(BlockGroup& group, const DeviceRows& rows,
                             const Row& item) const {
    const DirichletRow<T> row = GammasOf<T>(rows.layout, item);
    // The peak changes the sum only if it is negative, which is rare. So one
    // pass finds both, and such a row takes a second.
    X peak = 0;
    X sum = 0;
#pragma unroll 1
    for (bool again = true; again;) {
      const X assumed = peak;
      sum = Sum(row, assumed, peak);
      peak = group.Reduce(peak, Higher<T>);
      again = peak < assumed;
    }
    group.Sync();  // Every thread block has read the gammas.
    if (!row.Divide(peak, sum, group.rank(), static_cast<int>(group.size()))) {
      rows.layout.report.Send();
    }
  }

  // Also sets `own_peak` to that of the entries that this thread loads.
  __device__ __forceinline__ static X Sum(const DirichletRow<T>& row, X peak,
                                          X& own_peak) {
    extern __shared__ uint4 shared[];
    Terms* const stretch = reinterpret_cast<Terms*>(shared);
    const uint32_t length = blockDim.x * kTerms;
    const uint32_t lane = threadIdx.x % kWarpSize;
    const auto load = [&](int64_t first) {
      first += (threadIdx.x - lane) * kTerms + lane;
      const T* const from = row.values + first * row.stride;
      if (row.stride == 1 && row.size - first > (kTerms - 1) * kWarpSize) {
        return EachSlot<kTerms>([&](int i) { return X(from[i * kWarpSize]); });
      }
      return EachSlot<kTerms>([&](int i) {
        const int64_t j = int64_t{i} * kWarpSize;
        return j < row.size - first ? X(from[j * row.stride])
                                    : -math::Infinity<X>();
      });
    };
    X sum = 0;
    own_peak = -math::Format<T>::kLargest;
    auto next = load(0);
    for (int64_t first = 0; first < row.size; first += length) {
      bool are_gammas = true;
#pragma unroll
      for (const X x : next) are_gammas &= x > 0;
      if (are_gammas) {
        own_peak = Higher<T>(own_peak, next[0]);  // Only its sign matters.
      } else {
#pragma unroll
        for (X& x : next.elements) {
          own_peak = Higher<T>(own_peak, x);
          x = row.GammaOf(x, peak);
        }
      }
      stretch[threadIdx.x] = {next};
      if (first + length < row.size) next = load(first + length);
      __syncthreads();
      if (threadIdx.x < kWarpSize) sum = AddStretch(sum, stretch);
      __syncthreads();
    }
    if (threadIdx.x < kWarpSize) {
      stretch[lane].values[0] = LaneGroup().Reduce(sum, Add<T>);
    }
    __syncthreads();
    sum = stretch[0].values[0];
    __syncthreads();
    return sum;
  }

  // Loads run ahead, so that each addition waits only for the one before.
  __device__ __forceinline__ static X AddStretch(X sum, const Terms* stretch) {
    Terms terms = stretch[threadIdx.x];
#pragma unroll 4
    for (uint32_t warp = 1; warp <= blockDim.x / kWarpSize; ++warp) {
      const Terms next =
          stretch[(warp * kWarpSize + threadIdx.x) & (blockDim.x - 1)];
#pragma unroll
      for (const X term : terms.values) sum = sum + term;
      terms = next;
    }
    return sum;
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
  const uint64_t threads = std::clamp<uint64_t>(
      kBusyWarps * kWarpSize / rows.layout.rows,
      std::min<uint64_t>(size / kEntriesPerThread, kMaxRowThreads), size / 8);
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
