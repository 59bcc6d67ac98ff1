// Random123, the standard library, and a store-only limit.

// clang-format off
#include <Random123/philox.h>
#include <Random123/boxmuller.hpp>
#include <Random123/uniform.hpp>
// clang-format on

#include <cstdint>
#include <cstring>
#include <random>

#include "benchmarks/cpu_timing.h"
#include "benchmarks/rows.h"

namespace philox::bench {
namespace {

using Words = r123::Philox4x32::ctr_type;

uint64_t Wide(const Words& w, int half) {
  return uint64_t{w[2 * half + 1]} << 32 | w[2 * half];
}

// `convert(words, out)` writes 16 bytes.
template <typename T, typename Convert>
void RegisterRandom123(const Row& row, const Arena& arena, Convert convert) {
  Register(row.Name("cpu", "Random123"), row.Bytes(), [=] {
    r123::Philox4x32::key_type key = {{1, 2}};
    return TimeOnCpu([&] {
      benchmark::DoNotOptimize(key);
      const auto local_key = key;
      T* out = reinterpret_cast<T*>(arena.out);
      for (uint32_t i = 0; i < row.elements * sizeof(T) / 16;
           ++i, out += 16 / sizeof(T)) {
        convert(r123::Philox4x32()({{i, 0, 0, 0}}, local_key), out);
      }
    });
  });
}

}  // namespace

void RegisterCpuPeers(const Row& row, const Arena& arena) {
  if (row.layout != "contiguous") return;
  Register(row.Name("cpu", "store"), row.Bytes(), [=, bytes = row.Bytes()] {
    return TimeOnCpu([&] { std::memset(arena.out, 1, bytes); });
  });
  if (row.fill == "bits uint32") {
    RegisterRandom123<uint32_t>(row, arena, [](const Words& w, uint32_t* out) {
      for (int i = 0; i < 4; ++i) out[i] = w[i];
    });
  } else if (row.fill == "uniform float32") {
    RegisterRandom123<float>(row, arena, [](const Words& w, float* out) {
      for (int i = 0; i < 4; ++i) out[i] = r123::u01<float>(w[i]);
    });
  } else if (row.fill == "uniform float64") {
    RegisterRandom123<double>(row, arena, [](const Words& w, double* out) {
      for (int i = 0; i < 2; ++i) out[i] = r123::u01<double>(Wide(w, i));
    });
  } else if (row.fill == "normal float64") {
    RegisterRandom123<double>(row, arena, [](const Words& w, double* out) {
      const auto pair = r123::boxmuller(Wide(w, 0), Wide(w, 1));
      std::memcpy(out, &pair, sizeof(pair));
    });
  } else if (row.fill == "normal float32") {
    RegisterRandom123<float>(row, arena, [](const Words& w, float* out) {
      for (int i = 0; i < 4; i += 2) {
        const auto pair = r123::boxmuller(w[i], w[i + 1]);
        std::memcpy(out + i, &pair, sizeof(pair));
      }
    });
    Register(row.Name("cpu", "std::mt19937"), row.Bytes(), [=] {
      std::mt19937 engine(1);
      std::normal_distribution<float> normal;
      auto* const out = reinterpret_cast<float*>(arena.out);
      return TimeOnCpu([&] {
        for (uint64_t i = 0; i < row.elements; ++i) out[i] = normal(engine);
      });
    });
  }
}

}  // namespace philox::bench
