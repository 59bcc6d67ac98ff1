// The CPU's skeleton for a map: an op whose element combines an entry of its
// first argument with one draw of noise. See philox/ops/map.h.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_MAP_H_
#define PHILOX_KERNELS_CPU_INTERNAL_MAP_H_

#include <cstdint>

#include "philox/kernels/cpu/internal/copies.h"
#include "philox/kernels/cpu/internal/lanes_io.h"
#include "philox/kernels/cpu/internal/off_stack.h"
#include "philox/kernels/cpu/internal/simd.h"
#include "philox/kernels/cpu/internal/tile_filler.h"
#include "philox/ops/map.h"

namespace philox::internal {

template <typename Map>
struct MapLoop {
  template <typename Isa>
  PHILOX_FORCE_INLINE static void Run(Map map,
                                      const typename Map::Noise::Value* noise,
                                      const typename Map::Input* in,
                                      uint32_t count,
                                      UnsignedLike<typename Map::Value>* out) {
    using Lane = UnsignedLike<RealOf<typename Map::Input>>;
    constexpr uint32_t kLanes = Isa::template kLanes<Lane>;
    uint32_t i = 0;
    for (; i + kLanes <= count; i += kLanes) {
      const auto bits = map.Apply(LoadBits<Lane, Isa>(in + i),
                                  LoadBits<Lane, Isa>(noise + i));
      Isa::Store(bits.raw, out + i);
    }
    if constexpr (kLanes > 1) {
      Run<math::ScalarIsa>(map, noise + i, in + i, count - i, out + i);
    }
  }
};

template <typename Map>
struct MapContext {
  Map map;
  const CpuCall& call;
};

template <typename Map>
void MapPiece(const TileWork& work, const Layout& layout,
              const PlacedPiece& piece, const Block* words) {
  using Noise = typename Map::Noise;
  using Input = typename Map::Input;
  using Bits = UnsignedLike<typename Map::Value>;
  constexpr uint32_t kK = kValuesPerBlock<Noise>;
  const auto& [map, call] = *static_cast<const MapContext<Map>*>(work.context);
  const uint32_t blocks = (piece.skip + piece.count + kK - 1) / kK;

  struct Buffers {
    BlockValues<Noise> noise[kTileBlocks];
    Input gathered[kTileBlocks * kK];
    Bits results[kTileBlocks * kK];
  };
  const OffStack<Buffers> buffers;
  auto& [noise, gathered, results] = *buffers;
  if (const TileSampler sample = SimdSampler<Noise>(call.set)) {
    sample(work.sampler,
           {words, AlignTile(blocks), {piece.state.key}, call.passes}, noise);
  } else {
    const auto& sampler = *static_cast<const SamplerOf<Noise>*>(work.sampler);
    for (uint32_t i = 0; i < blocks; ++i) {
      noise[i] =
          SampleBlock<Noise>(sampler, {words[i], piece.state, piece.block + i});
    }
  }

  // The loop takes contiguous arrays, so any other goes through a copy.
  const void* in =
      DenseEntries(layout, piece.at, 0, sizeof(Input), piece.count);
  if (in == nullptr) {
    GatherEntries(layout, piece.at, 0, sizeof(Input), piece.count, gathered);
    in = gathered;
  }
  const uint64_t step = layout.run.step.out;
  RunLoop<MapLoop<Map>>(
      call.set, map, noise[0].begin() + piece.skip,
      static_cast<const Input*>(in), piece.count,
      step == sizeof(Bits) ? AsPointer<Bits>(piece.at.out) : results);
  if (step != sizeof(Bits)) {
    CopyStrided(AddressOf(results), sizeof(Bits), piece.at.out, step,
                sizeof(Bits), piece.count);
  }
}

template <typename Map>
void RunMap(const Map& map, FillPlan& plan, const StateInput& state,
            const CpuCall& call) {
  const MapContext<Map> context = {map, call};
  const auto sampler = Prepare(map.noise);
  TileWork work;
  work.fill_piece = MapPiece<Map>;
  work.sampler = &sampler;
  work.context = &context;
  work.cost = 2;
  RunTiles(plan, state, call, work);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_MAP_H_
