// How a CPU op runs. No option changes a valid element's value.

#ifndef PHILOX_KERNELS_CPU_OPTIONS_H_
#define PHILOX_KERNELS_CPU_OPTIONS_H_

#include <optional>
#include <string_view>
#include <vector>

#include "philox/kernels/on_invalid.h"  // IWYU pragma: export

namespace philox::cpu {

enum class InstructionSet { kScalar, kNeon, kAvx2, kAvx512 };

std::string_view NameOf(InstructionSet set);

// The sets that this CPU runs, fastest first. The last is kScalar.
const std::vector<InstructionSet>& SupportedInstructionSets();

// One for each core of the process, up to the user's limits: OMP_NUM_THREADS or
// omp_set_num_threads, and the CPU quota of a container.
int DefaultThreads();

struct Options {
  // The most threads to use, the caller's included; small outputs use fewer.
  // 0 means DefaultThreads().
  int threads = 0;
  // By default, the fastest.
  std::optional<InstructionSet> instruction_set = std::nullopt;
  OnInvalid on_invalid = OnInvalid::kError;
};

}  // namespace philox::cpu

#endif  // PHILOX_KERNELS_CPU_OPTIONS_H_
