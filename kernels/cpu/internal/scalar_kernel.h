// The scalar code of a CPU fill that depends on the distribution's type. It
// serves whole-block samplers, the user's own types, and CPUs without SIMD.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_SCALAR_KERNEL_H_
#define PHILOX_KERNELS_CPU_INTERNAL_SCALAR_KERNEL_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "philox/draw.h"
#include "philox/kernels/cpu/internal/tile.h"
#include "philox/kernels/cpu/internal/tile_filler.h"
#include "philox/kernels/plan/fill_slots.h"
#include "philox/kernels/plan/layout.h"
#include "philox/kernels/registry/describe.h"
#include "philox/kernels/registry/prepared.h"

namespace philox::internal {

// A PieceFiller, whose work has the distribution for its context.
template <typename D>
void FillPiece(const TileWork& work, const Layout& layout,
               const PlacedPiece& piece, const Block* words) {
  const D scalars = FromBytes<D>(work.context);
  const auto& sampler = *static_cast<const SamplerOf<D>*>(work.sampler);
  FillPosition at = piece.at;
  uint32_t first = piece.skip;
  for (uint32_t i = 0, left = piece.count; left != 0; ++i, first = 0) {
    const Source source = {words[i], piece.state, piece.block + i};
    const uint32_t count = std::min<uint32_t>(left, kValuesPerBlock<D> - first);
    if (SamplesWholeBlocks<D>(layout)) {
      StoreSlots(SampleBlock<D>(sampler, source), first, count, at.out,
                 layout.run.step.out);
      at.out += count * layout.run.step.out;
    } else {
      FillSlots(scalars, sampler, layout, source, first, count, at);
      at.Move(layout.run.step, count);
    }
    left -= count;
  }
}

// The position of `member` among the parameters of `distribution`. Once
// inlined, this is a constant.
template <typename D>
PHILOX_FORCE_INLINE int IndexOfMember(D& distribution, const void* member) {
  int index = 0;
  int found = 0;
  const auto compare = [&](const char* /*name*/, const auto& parameter,
                           const auto& /*limits*/) {
    if (&parameter == member) found = index;
    ++index;
  };
  VisitParameters(distribution, compare);
  return found;
}

// Makes `count` slots of a tile anew, each from its own entries.
template <typename D>
__attribute__((noinline)) void RedoSlots(const TileEntries& entries,
                                         const Tile& tile,
                                         const uint16_t* slots, size_t count,
                                         void* out) {
  constexpr int kK = kValuesPerBlock<D>;
  D own = FromBytes<D>(entries.scalars);
  for (size_t i = 0; i < count; ++i) {
    const int slot = slots[i];
    int p = 0;
    const auto read = [&](const char* /*name*/, auto& member,
                          const auto& /*limits*/) {
      if (const void* const array = entries.arrays[p++]) {
        member = static_cast<decltype(&member)>(const_cast<void*>(array))[slot];
      }
    };
    VisitParameters(own, read);
    const Source source = {tile.words[slot / kK], {0, tile.keys[slot / kK]}, 0};
    Slots<D> block(source);
    static_cast<typename D::Value*>(out)[slot] =
        ValueOfSlot(block, Prepare(own), slot % kK);
  }
}

// Runs a fill of D. `work` has its SIMD code, if there is any.
template <typename D>
void FillOnCpu(const Request& request, const CpuCall& call,
               TileWork work = {}) {
  const SamplerOf<D> sampler =
      PrepareIfValid(FromBytes<D>(request.arguments.scalars()));
  work.sampler = &sampler;
  work.fill_piece = FillPiece<D>;
  FillDistribution(request, call, work);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_SCALAR_KERNEL_H_
