// Dropout and stochastic rounding.

#include <cstdint>

#include "philox/kernels/cpu/check_entries.h"
#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cpu/off_stack.h"
#include "philox/kernels/cpu/op_loops.h"
#include "philox/kernels/cpu/run_plan.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/op_plans.h"

namespace philox::internal {
namespace {

template <typename Map>
struct Context {
  Map map;
  const Passes& passes;
};

template <typename Map>
void MapSegment(const void* erased, const void* sampler, const Layout& layout,
                const Segment& segment, const Block* words) {
  using Noise = typename Map::Noise;
  using Input = typename Map::Input;
  using Value = typename Map::Value;
  constexpr uint32_t kK = kValuesPerBlock<Noise>;
  const auto& [map, passes] = *static_cast<const Context<Map>*>(erased);
  const Piece& piece = segment.piece;
  const uint32_t blocks = (piece.skip + piece.count + kK - 1) / kK;

  struct Buffers {
    BlockValues<Noise> noise[kTileBlocks];
    Input gathered[kTileBlocks * kK];
    Value results[kTileBlocks * kK];
  };
  const OffStack<Buffers> buffers;
  auto& [noise, gathered, results] = *buffers;
  if (const Transform transform = passes.transform(kCatalogIndex<Noise>)) {
    transform(sampler, words, {segment.state.key}, RoundUpToGranule(blocks),
              noise);
  } else {
    for (uint32_t i = 0; i < blocks; ++i) {
      noise[i] =
          SampleBlock<Noise>(*static_cast<const SamplerOf<Noise>*>(sampler),
                             {words[i], segment.state, piece.block + i});
    }
  }

  // The loop takes contiguous arrays, so any other goes through a copy.
  const Position& step = layout.run.step;
  uint64_t in = segment.at.parameters[kMapInput];
  if (step.parameters[kMapInput] != sizeof(Input)) {
    CopyStrided(in, step.parameters[kMapInput], AddressOf(gathered),
                sizeof(Input), sizeof(Input), piece.count);
    in = AddressOf(gathered);
  }
  const bool direct = step.out == sizeof(Value);
  passes.ops->maps[Maps::IndexOf<Map>()](
      &map, noise[0].begin() + piece.skip, AsPointer<void>(in), piece.count,
      direct ? AsPointer<void>(segment.at.out) : results);
  if (!direct) {
    CopyStrided(AddressOf(results), sizeof(Value), segment.at.out, step.out,
                sizeof(Value), piece.count);
  }
}

}  // namespace

void FillOnCpu(const AnyMap& op, const StateInput& state, const AnyView& out,
               const Placement& where, const cpu::Options& options) {
  const DefaultFloatMode mode;
  const Passes& passes = PassesFor(options);
  Plan plan = PlanMap(op, state, out, where);
  VisitMap(op, [&](auto map) {
    using Map = decltype(map);
    if constexpr (kIsSame<typename Map::Noise, Bits<uint32_t>>) {
      if (options.on_invalid == OnInvalid::kError) {
        CheckEntriesOf<RoundedEntry<typename Map::Value>>(op.in, passes,
                                                          options.threads);
      }
    }
    const Context<Map> context = {map, passes};
    const auto sampler = Prepare(map.noise);
    RunTiles(plan, state, passes,
             {&context, &sampler, nullptr, MapSegment<Map>, true, 2}, options);
  });
}

}  // namespace philox::internal
