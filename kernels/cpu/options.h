// How a CPU op runs. No option changes a value.

#ifndef PHILOX_KERNELS_CPU_OPTIONS_H_
#define PHILOX_KERNELS_CPU_OPTIONS_H_

#include <optional>
#include <string_view>
#include <vector>

namespace philox::cpu {

enum class InstructionSet { kScalar, kNeon, kAvx2, kAvx512 };

std::string_view NameOf(InstructionSet set);

// The sets that this CPU runs, fastest first. The last is kScalar.
const std::vector<InstructionSet>& SupportedInstructionSets();

struct Options {
  // The most threads to use, the caller's included; small outputs use fewer.
  // 0 means one for each core that the calling thread may run on.
  int threads = 0;
  // By default, the fastest.
  std::optional<InstructionSet> instruction_set = std::nullopt;
};

}  // namespace philox::cpu

#endif  // PHILOX_KERNELS_CPU_OPTIONS_H_
