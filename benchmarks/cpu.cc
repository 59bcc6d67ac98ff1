// CPU fills on each instruction set, beside their peers.

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>

#include "benchmarks/cpu_timing.h"
#include "benchmarks/rows.h"
#include "philox/kernels/cpu/fill.h"

namespace philox::bench {
namespace {

constexpr uint64_t kLargeBytes = uint64_t{1} << 29;

void RegisterOurs(const Row& row, const Arena& arena, const std::string& device,
                  const std::string& who, cpu::Options options) {
  Register(row.Name(device, who), row.Bytes(), [=] {
    const Call call = MakeCall(row, arena);
    const CpuTarget target(options);
    return TimeOnCpu([&] { call.RunOn(target); });
  });
}

// The header-only calls, compiled with no flag but -O2.
void RegisterHeaderOnly(const Row& row, float* x) {
  Register(row.Name("cpu", "philox Engine"), row.Bytes(), [=] {
    Engine engine(1);
    return TimeOnCpu([&] {
      for (uint64_t i = 0; i < row.elements; ++i) {
        x[i] = Normal<float>{}(engine);
      }
    });
  });
  Register(row.Name("cpu", "philox DrawBlock"), row.Bytes(), [=] {
    Engine engine(1);
    return TimeOnCpu([&] {
      for (uint64_t i = 0; i < row.elements; i += 4) {
        std::memcpy(x + i, DrawBlock(Normal<float>{}, engine).begin(), 16);
      }
    });
  });
}

void RegisterAll(const Arena& arena) {
  for (const Row& row : RowsOfSize(kCacheBytes)) {
    for (const auto set : cpu::SupportedInstructionSets()) {
      RegisterOurs(row, arena, "cpu", "philox " + std::string(NameOf(set)),
                   {1, set});
    }
    RegisterCpuPeers(row, arena);
  }
  for (const OpRow& op : OpRows(1 << 17, arena)) {
    for (const auto set : cpu::SupportedInstructionSets()) {
      Register(op.row.Name("cpu", "philox " + std::string(NameOf(set))),
               op.bytes, [=] {
                 UploadOpInput(op.row.elements, arena);
                 const CpuTarget target({1, set});
                 return TimeOnCpu([&] { op.call.RunOn(target); });
               });
    }
  }
  RegisterHeaderOnly(SizeRows({kCacheBytes / 4})[0],
                     reinterpret_cast<float*>(arena.out));
  for (const Row& row : CpuSizeRows()) {
    RegisterOurs(row, arena, "cpu", "philox", {1});
    RegisterCpuPeers(row, arena);
  }
  const int cores = static_cast<int>(std::thread::hardware_concurrency());
  for (const Row& row : SizeRows({1 << 18, 1 << 22, kLargeBytes / 4})) {
    for (int threads = 1; threads <= cores; threads *= 2) {
      RegisterOurs(row, arena, "cpu threads",
                   "philox " + std::to_string(threads), {threads});
    }
  }
}

}  // namespace
}  // namespace philox::bench

int main(int argc, char** argv) {
  static uint64_t state[3];
  static char* const memory = static_cast<char*>(
      std::aligned_alloc(4096, 2 * philox::bench::kLargeBytes));
  philox::bench::RegisterAll(
      {memory, memory + philox::bench::kLargeBytes, state, std::memcpy});
  return philox::bench::RunBenchmarks(argc, argv);
}
