// Chooses the instruction set, and holds the passes for a CPU that has none.

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "philox/block.h"
#include "philox/kernels/cpu/internal/tile.h"
#include "philox/kernels/cpu/options.h"
#include "philox/kernels/refuse.h"
#include "philox/state.h"

namespace philox {
namespace {

constexpr internal::Passes kScalarPasses = {
    [](const State& state, uint32_t blocks, void* out, const char* /*next*/) {
      for (uint32_t i = 0; i < blocks; ++i) {
        static_cast<Block*>(out)[i] = BlockAt(state, i);
      }
    },
    [](const Block* counters, const internal::TileKeys& keys, uint64_t t,
       uint32_t blocks, Block* out) {
      for (uint32_t i = 0; i < blocks; ++i) {
        out[i] = Philox4x32(counters[i], keys[i] + t);
      }
    },
    [](const char* from, size_t bytes, char* to) {
      std::memcpy(to, from, bytes);
    },
    [] {},
};

const internal::Passes* Find(cpu::InstructionSet set) {
  return set == cpu::InstructionSet::kScalar ? &kScalarPasses
                                             : internal::SimdPasses(set);
}

}  // namespace

std::string_view cpu::NameOf(InstructionSet set) {
  switch (set) {
    case InstructionSet::kScalar:
      return "scalar";
    case InstructionSet::kNeon:
      return "NEON";
    case InstructionSet::kAvx2:
      return "AVX2";
    case InstructionSet::kAvx512:
      return "AVX-512";
  }
  return "unknown";
}

const std::vector<cpu::InstructionSet>& cpu::SupportedInstructionSets() {
  static const auto& supported = *new std::vector([] {
    std::vector<InstructionSet> sets;
    for (const auto set : {InstructionSet::kAvx512, InstructionSet::kAvx2,
                           InstructionSet::kNeon, InstructionSet::kScalar}) {
      if (Find(set) != nullptr) sets.push_back(set);
    }
    return sets;
  }());
  return supported;
}

void internal::CopyWords(const void* /*sampler*/, const Tile& tile, void* out) {
  std::memcpy(out, tile.words, tile.blocks * sizeof(Block));
}

internal::CpuCall internal::CpuCall::For(const cpu::Options& options) {
  if (options.threads < 0) {
    Refuse("threads must be at least 0, but is ", options.threads);
  }
  const cpu::InstructionSet set =
      options.instruction_set.value_or(cpu::SupportedInstructionSets().front());
  const Passes* const passes = Find(set);
  if (passes == nullptr) {
    Refuse("instruction_set is ", NameOf(set), ", which this CPU lacks");
  }
  return {set, *passes, options.threads,
          options.on_invalid == OnInvalid::kError};
}

}  // namespace philox
