// 24 float64 normals for each of 48^4 sites: a child stream for each site,
// against a stored cuRAND state for each.

#include <curand_kernel.h>

#include <cstdint>

#include "benchmarks/cuda_timing.h"
#include "benchmarks/rows.h"
#include "philox/kernels/cuda/device_state.h"
#include "philox/philox.h"

namespace philox::bench {
namespace {

constexpr unsigned kSites = 48 * 48 * 48 * 48;
constexpr unsigned kPairs = 12;
constexpr unsigned kThreads = 256;

__global__ void FromChildren(const uint64_t* snapshot, double2* field) {
  const unsigned site = blockIdx.x * kThreads + threadIdx.x;
  Engine engine(FoldIn(Load(snapshot), site));
#pragma unroll
  for (unsigned i = 0; i < kPairs; ++i) {
    const auto pair = DrawBlock(Normal<double>{}, engine);
    field[i * kSites + site] = {pair[0], pair[1]};
  }
}

template <typename SiteState>
__global__ void Seed(SiteState* states) {
  const unsigned site = blockIdx.x * kThreads + threadIdx.x;
  curand_init(1, site, 0, &states[site]);
}

template <typename SiteState>
__global__ void FromStoredStates(SiteState* states, double2* field) {
  const unsigned site = blockIdx.x * kThreads + threadIdx.x;
  SiteState state = states[site];
#pragma unroll
  for (unsigned i = 0; i < kPairs; ++i) {
    field[i * kSites + site] = curand_normal2_double(&state);
  }
  states[site] = state;
}

const Row kRow = {"normal float64", "lattice", uint64_t{kSites} * 2 * kPairs};

template <typename SiteState>
void RegisterStored(const Arena& arena, const char* who) {
  RegisterOnGpu(kRow, kRow.Bytes(), who, [=] {
    auto* const states = reinterpret_cast<SiteState*>(arena.input);
    Seed<<<kSites / kThreads, kThreads, 0, TheStream()>>>(states);
    return [=] {
      FromStoredStates<<<kSites / kThreads, kThreads, 0, TheStream()>>>(
          states, reinterpret_cast<double2*>(arena.out));
    };
  });
}

}  // namespace

void RegisterLattice(const Arena& arena) {
  RegisterOnGpu(kRow, kRow.Bytes(), "philox", [=] {
    return [=] {
      uint64_t* const snapshot = arena.state + 3;
      cuda::ReserveBlocks(1, cuda::DeviceState{arena.state},
                          cuda::DeviceState{snapshot}, TheStream());
      FromChildren<<<kSites / kThreads, kThreads, 0, TheStream()>>>(
          snapshot, reinterpret_cast<double2*>(arena.out));
    };
  });
  RegisterStored<curandStateMRG32k3a_t>(arena, "cuRAND MRG32k3a");
  RegisterStored<curandStatePhilox4_32_10_t>(arena, "cuRAND Philox");
}

}  // namespace philox::bench
