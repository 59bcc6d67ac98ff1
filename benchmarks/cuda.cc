// CUDA fills, with the state in device memory, beside their peers.

#include <cstdint>
#include <cstdio>
#include <exception>
#include <vector>

#include "benchmarks/cuda_timing.h"
#include "benchmarks/rows.h"
#include "philox/kernels/cuda/fill.h"

namespace philox::bench {
namespace {

constexpr uint64_t kArenaBytes = uint64_t{4} << 30;

char* Allocate(uint64_t bytes) {
  void* memory = nullptr;
  Ok(cudaMalloc(&memory, bytes));
  Ok(cudaMemset(memory, 0, bytes));
  return static_cast<char*>(memory);
}

// A function that does what cuda::Fill does, with a state in device memory.
auto OnGpu(Call call) {
  call.state = call.state.OnDevice();
  return [call] {
    internal::RunOnCuda({call.arguments, call.state, call.out, call.where},
                        {reinterpret_cast<uintptr_t>(TheStream())});
  };
}

void RegisterAll() {
  const Arena arena = {Allocate(kArenaBytes), Allocate(kArenaBytes),
                       reinterpret_cast<uint64_t*>(Allocate(48)),
                       [](void* to, const void* from, size_t bytes) {
                         Ok(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
                         Ok(cudaDeviceSynchronize());
                       }};
  // A GPU that has been idle runs its first work slowly.
  for (int i = 0; i < 100; ++i) Ok(cudaMemset(arena.out, i, kArenaBytes));
  Ok(cudaDeviceSynchronize());
  std::vector<Row> rows = RowsOfSize(uint64_t{1} << 30);
  for (const Row& row : SizeRows({16, 1024, 10001, 100003, 1 << 20, 5000001,
                                  (1 << 26) + 1, 1 << 30})) {
    rows.push_back(row);
  }
  for (const Row& row : rows) {
    RegisterOnGpu(row, row.Bytes(), "philox",
                  [=] { return OnGpu(MakeCall(row, arena)); });
    RegisterCudaPeers(row, arena);
  }
  for (const OpRow& op : OpRows(1 << 26, arena)) {
    RegisterOnGpu(op.row, op.bytes, "philox", [=] {
      UploadOpInput(op.row.elements, arena);
      return OnGpu(op.call);
    });
  }
  // The limit for the ops that read as much as they write.
  const uint64_t half = uint64_t{1} << 27;
  RegisterOnGpu({"dropout bfloat16", "contiguous", 1 << 26}, 2 * half, "copy",
                [=] {
                  return [=] {
                    Ok(cudaMemcpyAsync(arena.out, arena.input, half,
                                       cudaMemcpyDefault, TheStream()));
                  };
                });
  RegisterLattice(arena);
}

}  // namespace
}  // namespace philox::bench

int main(int argc, char** argv) {
  try {
    philox::bench::RegisterAll();
    return philox::bench::RunBenchmarks(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
