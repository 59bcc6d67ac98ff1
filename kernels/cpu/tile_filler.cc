#include "philox/kernels/cpu/tile_filler.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "philox/kernels/cpu/off_stack.h"
#include "philox/kernels/fill_block.h"

namespace philox::internal {
namespace {

template <size_t kSize>
void CopyEach(uint64_t from, uint64_t from_step, uint64_t to, uint64_t to_step,
              uint32_t count) {
  for (uint32_t i = 0; i < count; ++i, from += from_step, to += to_step) {
    std::memcpy(AsPointer<char>(to), AsPointer<char>(from), kSize);
  }
}

// A long piece gets a tile to itself. Short ones are queued until they fill
// one, so that vectors stay full whatever the layout.
// kFixed is k, or 0 for any. Dividing by a variable would cost a short piece
// more than its values do.
template <uint32_t kFixed>
class TileFiller {
 public:
  explicit TileFiller(const CpuFill& fill)
      : fill_(fill),
        work_(fill.work),
        value_size_(fill.plan.out.element_size) {}

  void Add(const Position& item) {
    const Layout& layout = fill_.plan.layout;
    Segment segment = {{}, fill_.state.ForRow(item.row), item};
    segment.piece =
        layout.Enter(segment.at, k(), layout.piece_blocks, layout.has_arrays);
    if (segment.piece.count == 0) return;
    if (!segment.piece.listed) return Mark(segment);
    if (!work_.reads_words) return Deliver(segment, 0);

    const uint32_t blocks = BlocksOf(segment.piece);
    const State first = Skip(segment.state, segment.piece.block);
    const bool alone = blocks >= kGranuleBlocks / 2 || layout.items == 1;
    if (alone && Low(first.counter.low) <= UINT32_MAX - kTileBlocks) {
      FillAlone(segment, first, RoundUpToGranule(blocks));
    } else {
      Queue(segment, first, blocks);
    }
  }

  void Flush() {
    if (queued_blocks_ == 0) return;
    const uint32_t blocks = RoundUpToGranule(queued_blocks_);
    std::fill(counters_ + queued_blocks_, counters_ + blocks, Block{});
    std::fill(keys_ + queued_blocks_, keys_ + blocks, Block{});
    const TileKeys keys = {queue_[0].state.key,
                           fill_.state.batch ? keys_ : nullptr};
    fill_.passes.gathered(counters_, keys, 0, blocks, words_);
    if (work_.transform != nullptr) {
      for (uint32_t i = 0, block = 0; i < queued_segments_; ++i) {
        GatherParameters(queue_[i], block,
                         i + 1 == queued_segments_
                             ? blocks
                             : block + BlocksOf(queue_[i].piece));
        block += BlocksOf(queue_[i].piece);
      }
      work_.transform(Sampler(), words_, keys, blocks, values_);
    } else {
      std::fill_n(words_ + blocks, kGranuleBlocks, Block{});
    }
    for (uint32_t i = 0, block = 0; i < queued_segments_; ++i) {
      Deliver(queue_[i], block);
      block += BlocksOf(queue_[i].piece);
    }
    queued_segments_ = queued_blocks_ = 0;
  }

 private:
  uint32_t k() const { return kFixed != 0 ? kFixed : fill_.plan.per_block; }

  uint32_t BlocksOf(const Piece& piece) const {
    return (piece.skip + piece.count + k() - 1) / k();
  }

  // Gives a segment with a bad index the marker. That of a user's own class is
  // all zeros.
  void Mark(const Segment& segment) const {
    for (uint32_t i = 0; i < segment.piece.count; ++i) {
      void* const out =
          AsPointer<void>(segment.at.out + i * fill_.plan.layout.run.step.out);
      std::memset(out, 0, value_size_);
      VisitDType(fill_.plan.dtype, [out](auto zero) {
        const auto marker = InvalidValue<decltype(zero)>();
        std::memcpy(out, &marker, sizeof(marker));
      });
    }
  }

  const void* Sampler() const {
    return fill_.plan.layout.has_arrays ? &tile_parameters_ : work_.sampler;
  }

  // Lines a segment's parameters up with blocks [first, end) of the tile. The
  // slots that it does not cover get copies of its first element's.
  void GatherParameters(const Segment& segment, uint32_t first, uint32_t end) {
    const Layout& layout = fill_.plan.layout;
    if (!layout.has_arrays) return;
    const uint32_t skip = segment.piece.skip;
    const uint32_t used = skip + segment.piece.count;
    const uint32_t spare = (end - first) * k() - used;
    tile_parameters_.distribution = work_.context;
    for (int p = 0; p < kMaxParameters; ++p) {
      const uint64_t from = segment.at.parameters[p];
      tile_parameters_.arrays[p] = from == 0 ? nullptr : parameters_[p];
      if (from == 0) continue;
      const size_t size = fill_.plan.inputs[p].element_size;
      const uint64_t to = AddressOf(parameters_[p]) + size * first * k();
      if (skip != 0) CopyStrided(from, 0, to, size, size, skip);
      CopyStrided(from, layout.run.step.parameters[p], to + skip * size, size,
                  size, segment.piece.count);
      if (spare != 0) CopyStrided(from, 0, to + used * size, size, size, spare);
    }
  }

  void FillAlone(const Segment& segment, const State& first, uint32_t blocks) {
    const bool straight_to_out = !fill_.streaming &&
                                 segment.piece.count == blocks * k() &&
                                 fill_.plan.layout.run.step.out == value_size_;
    char* const values =
        straight_to_out ? AsPointer<char>(segment.at.out) : values_;
    if (work_.transform == CopyWords) {
      fill_.passes.consecutive(first, blocks, values, values);
    } else {
      fill_.passes.consecutive(first, blocks, words_, values);
      if (work_.transform != nullptr) {
        GatherParameters(segment, 0, blocks);
        work_.transform(Sampler(), words_, {first.key}, blocks, values);
      }
    }
    if (!straight_to_out || work_.transform == nullptr) Deliver(segment, 0);
  }

  void Queue(const Segment& segment, const State& first, uint32_t blocks) {
    if (queued_blocks_ + blocks > kTileBlocks ||
        queued_segments_ == kMaxSegments) {
      Flush();
    }
    queue_[queued_segments_++] = segment;
    // As two halves, which is two stores where ToBlock takes four.
    const auto set = [](Block& block, Uint128 value) {
      block = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? BitCast<Block>(value)
                                                        : ToBlock(value);
    };
    const uint32_t start =
        std::exchange(queued_blocks_, queued_blocks_ + blocks);
    for (uint32_t i = 0; i < blocks; ++i) {
      set(counters_[start + i], first.counter + i);
    }
    for (uint32_t i = 0; fill_.state.batch && i < blocks; ++i) {
      set(keys_[start + i], first.key);
    }
  }

  // Writes a segment that starts at `block` of the tile to the output.
  void Deliver(const Segment& segment, uint32_t block) {
    if (work_.transform == nullptr) {
      work_.fill(work_.context, work_.sampler, fill_.plan.layout, segment,
                 words_ + block);
      return;
    }
    const char* const values =
        values_ + (block * k() + segment.piece.skip) * value_size_;
    if (fill_.streaming) {
      fill_.passes.stream(values, segment.piece.count * value_size_,
                          AsPointer<char>(segment.at.out));
    } else {
      CopyStrided(AddressOf(values), value_size_, segment.at.out,
                  fill_.plan.layout.run.step.out, value_size_,
                  segment.piece.count);
    }
  }

  static constexpr uint32_t kMaxSegments = 64;

  alignas(64) Block words_[kTileBlocks + kGranuleBlocks];
  alignas(64) char values_[kTileBlocks * kMaxBytesPerBlock];
  alignas(64) Block counters_[kTileBlocks];
  alignas(64) Block keys_[kTileBlocks];
  alignas(64) char parameters_[kMaxParameters][kTileBlocks * kMaxBytesPerBlock];
  TileParameters tile_parameters_;
  union {  // Left unconstructed: a small fill would spend its time on that.
    Segment queue_[kMaxSegments];
  };
  const CpuFill& fill_;
  const TileWork& work_;
  const size_t value_size_;
  uint32_t queued_segments_ = 0;
  uint32_t queued_blocks_ = 0;
};

template <uint32_t kFixed>
void FillWith(const CpuFill& fill, uint64_t begin, uint64_t end) {
  const OffStack<TileFiller<kFixed>> filler(fill);
  ForEachItem(fill.plan.layout, begin, end,
              [&](const Position& at) { filler->Add(at); });
  filler->Flush();
}

}  // namespace

void CopyStrided(uint64_t from, uint64_t from_step, uint64_t to,
                 uint64_t to_step, size_t size, uint32_t count) {
  if (from_step == size && to_step == size) {
    std::memcpy(AsPointer<char>(to), AsPointer<char>(from), count * size);
    return;
  }
  constexpr decltype(&CopyEach<1>) kBySizeLog[] = {
      CopyEach<1>, CopyEach<2>, CopyEach<4>, CopyEach<8>, CopyEach<16>};
  kBySizeLog[__builtin_ctzll(size)](from, from_step, to, to_step, count);
}

void FillItems(const CpuFill& fill, uint64_t begin, uint64_t end) {
  switch (fill.plan.per_block) {
    case 2:
      FillWith<2>(fill, begin, end);
      break;
    case 4:
      FillWith<4>(fill, begin, end);
      break;
    case 8:
      FillWith<8>(fill, begin, end);
      break;
    default:
      FillWith<0>(fill, begin, end);
  }
  if (fill.streaming) fill.passes.finish_streaming();
}

}  // namespace philox::internal
