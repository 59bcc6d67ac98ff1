// The rows of the speed table, which the CPU and CUDA benchmarks share.
//
// A benchmark is named device/fill/layout/elements/who. Those that differ only
// in `who` make one row: ours, the peers, and a store-only limit.

#ifndef PHILOX_BENCHMARKS_ROWS_H_
#define PHILOX_BENCHMARKS_ROWS_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "philox/kernels/run.h"

namespace philox::bench {

struct Row {
  std::string fill;  // Such as "gamma float32 shape=2.5".
  std::string layout;
  uint64_t elements;

  Arguments Distribution() const;
  uint64_t Bytes() const;
  std::string Name(const std::string& device, const std::string& who) const;
};

// Memory on the device under test, large enough for any row.
struct Arena {
  char* out;
  char* input;
  uint64_t* state;
  // Copies host memory into it.
  std::function<void(void* to, const void* from, size_t bytes)> upload;
};

// The arguments of a row's fill.
struct Call {
  Arguments arguments;
  StateInput state;
  AnyView out;
  Placement where;

  void RunOn(const Target& target) const {
    Run(arguments, state, out, target, where);
  }
};
Call MakeCall(const Row& row, const Arena& arena);

// Every fill at `bytes` of output, and every layout of a few.
std::vector<Row> RowsOfSize(uint64_t bytes);
// Normal float32 at each of `sizes`.
std::vector<Row> SizeRows(const std::vector<uint64_t>& sizes);

// One core's rows: most stay in its cache, so that they time the generator.
inline constexpr uint64_t kCacheBytes = 64 << 10;
inline std::vector<Row> CpuSizeRows() {
  return SizeRows({16, 1001, (1 << 20) + 1, 1 << 25});
}

struct OpRow {
  Row row;
  uint64_t bytes;  // Written; read too for a map; only read for a categorical.
  Call call;
};
// The ops on `elements`, a power of two, of what UploadOpInput writes.
std::vector<OpRow> OpRows(uint64_t elements, const Arena& arena);
void UploadOpInput(uint64_t elements, const Arena& arena);

// Registers a benchmark that calls `measure` once, for the seconds of one call.
void Register(const std::string& name, uint64_t bytes,
              const std::function<double()>& measure);

// Google Benchmark's main.
int RunBenchmarks(int argc, char** argv);

}  // namespace philox::bench

#endif  // PHILOX_BENCHMARKS_ROWS_H_
