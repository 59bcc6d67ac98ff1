// cuRAND through its host and device APIs, a store-only limit, and our own
// in-kernel API in the same kernel as cuRAND's.

#include <curand.h>
#include <curand_kernel.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include "benchmarks/cuda_timing.h"
#include "benchmarks/rows.h"
#include "philox/philox.h"

namespace philox::bench {
namespace {

constexpr int kThreads = 256;
constexpr int kStoresPerThread = 16;

// Each thread makes a `Source`, and stores the 16 bytes of each call to it.
template <typename Source>
__global__ void Kernel(const uint64_t* state, uint4* out, uint64_t vectors) {
  const uint64_t first =
      uint64_t{blockIdx.x} * kThreads * kStoresPerThread + threadIdx.x;
  Source source(state, first);
  if (first + (kStoresPerThread - 1) * kThreads < vectors) {
#pragma unroll
    for (int i = 0; i < kStoresPerThread; ++i) {
      out[first + i * kThreads] = internal::BitCast<uint4>(source());
    }
  } else {
    for (uint64_t i = first; i < vectors; i += kThreads) {
      out[i] = internal::BitCast<uint4>(source());
    }
  }
}

struct StoreOnly {
  uint32_t word;
  __device__ StoreOnly(const uint64_t* /*state*/, uint64_t thread)
      : word(static_cast<uint32_t>(thread) * 0x9E3779B9) {}
  __device__ uint4 operator()() { return {++word, ~word, 3 * word, word << 9}; }
};

enum class Kind {
  kBits,
  kUniform,
  kUniformDouble,
  kNormal,
  kNormalDouble,
  kLogNormal
};

template <Kind kKind>
struct Curand {
  curandStatePhilox4_32_10_t s;
  __device__ Curand(const uint64_t* state, uint64_t thread) {
    curand_init(state[2], thread, 0, &s);
  }
  __device__ auto operator()() {
    if constexpr (kKind == Kind::kBits) return curand4(&s);
    if constexpr (kKind == Kind::kUniform) return curand_uniform4(&s);
    if constexpr (kKind == Kind::kUniformDouble) {
      return curand_uniform2_double(&s);
    }
    if constexpr (kKind == Kind::kLogNormal) {
      return curand_log_normal4(&s, 0, 1);
    }
    if constexpr (kKind == Kind::kNormal) return curand_normal4(&s);
    if constexpr (kKind == Kind::kNormalDouble) {
      return curand_normal2_double(&s);
    }
  }
};

template <typename D>
struct Ours {
  Engine engine;
  __device__ Ours(const uint64_t* state, uint64_t thread)
      : engine(FoldIn(Load(state), thread)) {}
  __device__ auto operator()() { return DrawBlock(D{}, engine); }
};

template <typename Source>
void RegisterKernel(const Row& row, const Arena& arena,
                    const std::string& who) {
  RegisterOnGpu(row, row.Bytes(), who, [=] {
    return [=, vectors = row.Bytes() / 16] {
      const auto grid = static_cast<unsigned>(
          (vectors - 1) / (kThreads * kStoresPerThread) + 1);
      Kernel<Source><<<grid, kThreads, 0, TheStream()>>>(
          arena.state, reinterpret_cast<uint4*>(arena.out), vectors);
    };
  });
}

template <Kind kKind, typename D>
void RegisterKernels(const Row& row, const Arena& arena) {
  // It advances no state, so on small outputs it would not do the same job.
  if (row.Bytes() >> 26 == 0) return;
  RegisterKernel<Curand<kKind>>(row, arena, "cuRAND device API");
  RegisterKernel<Ours<D>>(row, arena, "philox in-kernel");
}

void CheckCurand(curandStatus_t status) {
  if (status != CURAND_STATUS_SUCCESS) {
    throw std::runtime_error("cuRAND failed: " + std::to_string(status));
  }
}

// `generate(generator, out, count)`; cuRAND wants an even count.
template <typename T, typename Generate>
void RegisterHostApi(const Row& row, const Arena& arena, Generate generate) {
  const std::map<std::string, curandRngType_t> kinds = {
      {"cuRAND Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10},
      {"cuRAND XORWOW", CURAND_RNG_PSEUDO_XORWOW}};
  for (const auto& [name, kind] : kinds) {
    for (const bool dynamic : {false, true}) {
      const auto set_up = [=, kind = kind] {
        curandGenerator_t raw = nullptr;
        CheckCurand(curandCreateGenerator(&raw, kind));
        const std::shared_ptr<curandGenerator_st> generator(
            raw, curandDestroyGenerator);
        CheckCurand(curandSetStream(raw, TheStream()));
        CheckCurand(curandSetGeneratorOrdering(
            raw, dynamic ? CURAND_ORDERING_PSEUDO_DYNAMIC
                         : CURAND_ORDERING_PSEUDO_DEFAULT));
        return [=, count = row.Bytes() / sizeof(T) / 2 * 2] {
          CheckCurand(generate(generator.get(), reinterpret_cast<T*>(arena.out),
                               count));
        };
      };
      RegisterOnGpu(row, row.Bytes(), name + (dynamic ? " dynamic" : ""),
                    set_up);
    }
  }
}

}  // namespace

void RegisterCudaPeers(const Row& row, const Arena& arena) {
  if (row.layout != "contiguous") return;
  RegisterKernel<StoreOnly>(row, arena, "store");
  if (row.fill == "bits uint32") {
    RegisterKernels<Kind::kBits, Bits<uint32_t>>(row, arena);
    RegisterHostApi<unsigned>(row, arena, curandGenerate);
  } else if (row.fill == "uniform float32") {
    RegisterKernels<Kind::kUniform, Uniform<float>>(row, arena);
    RegisterHostApi<float>(row, arena, curandGenerateUniform);
  } else if (row.fill == "uniform float64") {
    RegisterKernels<Kind::kUniformDouble, Uniform<double>>(row, arena);
    RegisterHostApi<double>(row, arena, curandGenerateUniformDouble);
  } else if (row.fill == "normal float32" || row.fill == "normal complex64") {
    RegisterKernels<Kind::kNormal, Normal<float>>(row, arena);
    RegisterHostApi<float>(row, arena, [](auto... arguments) {
      return curandGenerateNormal(arguments..., 0, 1);
    });
  } else if (row.fill == "normal float64" || row.fill == "normal complex128") {
    RegisterKernels<Kind::kNormalDouble, Normal<double>>(row, arena);
    RegisterHostApi<double>(row, arena, [](auto... arguments) {
      return curandGenerateNormalDouble(arguments..., 0, 1);
    });
  } else if (row.fill == "lognormal float32") {
    RegisterKernels<Kind::kLogNormal, LogNormal<float>>(row, arena);
    RegisterHostApi<float>(row, arena, [](auto... arguments) {
      return curandGenerateLogNormal(arguments..., 0, 1);
    });
  } else if (row.fill == "lognormal float64") {
    RegisterHostApi<double>(row, arena, [](auto... arguments) {
      return curandGenerateLogNormalDouble(arguments..., 0, 1);
    });
  } else if (row.fill.rfind("poisson", 0) == 0) {
    const double rate = std::stod(row.fill.substr(row.fill.find('=') + 1));
    RegisterHostApi<unsigned>(row, arena, [rate](auto... arguments) {
      return curandGeneratePoisson(arguments..., rate);
    });
  }
}

}  // namespace philox::bench
