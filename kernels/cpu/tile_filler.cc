#include "philox/kernels/cpu/tile_filler.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "philox/kernels/fill_block.h"

namespace philox::internal {
namespace {

template <size_t kSize>
void ScatterOfSize(const char* values, uint32_t count, uint64_t out,
                   uint64_t step) {
  for (uint32_t i = 0; i < count; ++i, values += kSize, out += step) {
    std::memcpy(AsPointer<char>(out), values, kSize);
  }
}

void Scatter(const char* values, size_t size, uint32_t count, uint64_t out,
             uint64_t step) {
  if (step == size) {
    std::memcpy(AsPointer<char>(out), values, count * size);
    return;
  }
  switch (size) {
    case 1:
      return ScatterOfSize<1>(values, count, out, step);
    case 2:
      return ScatterOfSize<2>(values, count, out, step);
    case 4:
      return ScatterOfSize<4>(values, count, out, step);
    case 8:
      return ScatterOfSize<8>(values, count, out, step);
    default:
      return ScatterOfSize<16>(values, count, out, step);
  }
}

// A long piece gets a tile to itself. Short ones are queued until they fill
// one, so that vectors stay full whatever the layout.
class TileFiller {
 public:
  explicit TileFiller(const CpuFill& fill)
      : fill_(fill),
        k_(fill.distribution.type.values_per_block),
        value_size_(fill.distribution.type.value.size) {}

  void Add(const Position& run_start) {
    const Layout& layout = fill_.layout;
    uint64_t index = 0;
    layout.FindRun(run_start, index);
    Segment segment = {
        layout.PieceOf(index, run_start.piece, k_, layout.piece_blocks),
        fill_.state.ForRow(run_start.row), run_start};
    if (segment.piece.count == 0) return;
    segment.at.Move(layout.run.step, segment.piece.start, layout.has_arrays);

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
    if (fill_.transform != nullptr) {
      fill_.transform(fill_.sampler, words_, keys, blocks, values_);
    }
    for (uint32_t i = 0, block = 0; i < queued_segments_; ++i) {
      Deliver(queue_[i], block);
      block += BlocksOf(queue_[i].piece);
    }
    queued_segments_ = queued_blocks_ = 0;
  }

 private:
  uint32_t BlocksOf(const Piece& piece) const {
    return (piece.skip + piece.count + k_ - 1) / k_;
  }

  void FillAlone(const Segment& segment, const State& first, uint32_t blocks) {
    const bool straight_to_out = !fill_.streaming &&
                                 segment.piece.count == blocks * k_ &&
                                 fill_.layout.run.step.out == value_size_;
    char* const values =
        straight_to_out ? AsPointer<char>(segment.at.out) : values_;
    if (fill_.transform == CopyWords) {
      fill_.passes.consecutive(first, blocks, values);
    } else {
      fill_.passes.consecutive(first, blocks, words_);
      if (fill_.transform != nullptr) {
        fill_.transform(fill_.sampler, words_, {first.key}, blocks, values);
      }
    }
    if (!straight_to_out || fill_.transform == nullptr) Deliver(segment, 0);
  }

  void Queue(const Segment& segment, const State& first, uint32_t blocks) {
    if (queued_blocks_ + blocks > kTileBlocks ||
        queued_segments_ == kMaxSegments) {
      Flush();
    }
    queue_[queued_segments_++] = segment;
    for (uint32_t i = 0; i < blocks; ++i, ++queued_blocks_) {
      counters_[queued_blocks_] = ToBlock(first.counter + i);
      keys_[queued_blocks_] = ToBlock(first.key);
    }
  }

  // Writes a segment that starts at `block` of the tile to the output.
  void Deliver(const Segment& segment, uint32_t block) {
    if (fill_.transform == nullptr) {
      fill_.scalar.fill(fill_.distribution.scalars, fill_.sampler, fill_.layout,
                        segment, words_ + block);
      return;
    }
    const char* const values =
        values_ + (block * k_ + segment.piece.skip) * value_size_;
    if (fill_.streaming) {
      fill_.passes.stream(values, segment.piece.count * value_size_,
                          AsPointer<char>(segment.at.out));
    } else {
      Scatter(values, value_size_, segment.piece.count, segment.at.out,
              fill_.layout.run.step.out);
    }
  }

  static constexpr uint32_t kMaxSegments = 64;

  alignas(64) Block words_[kTileBlocks];
  alignas(64) char values_[kTileBlocks * kMaxBytesPerBlock];
  alignas(64) Block counters_[kTileBlocks];
  alignas(64) Block keys_[kTileBlocks];
  union {  // Left unconstructed: a small fill would spend its time on that.
    Segment queue_[kMaxSegments];
  };
  const CpuFill& fill_;
  const uint32_t k_;
  const size_t value_size_;
  uint32_t queued_segments_ = 0;
  uint32_t queued_blocks_ = 0;
};

}  // namespace

void FillItems(const CpuFill& fill, uint64_t begin, uint64_t end) {
  const Layout& layout = fill.layout;
  uint64_t coordinates[kMaxRank + 1];
  Position at = layout.origin;
  uint64_t rest = begin;
  for (int d = 0; d < layout.rank; ++d) {
    coordinates[d] = rest % layout.axes[d].extent;
    rest /= layout.axes[d].extent;
    at.Move(layout.axes[d].step, coordinates[d]);
  }

  TileFiller filler(fill);
  for (uint64_t item = begin; item < end; ++item) {
    filler.Add(at);
    for (int d = 0; d < layout.rank; ++d) {
      const Axis& axis = layout.axes[d];
      at.Move(axis.step, 1);
      if (++coordinates[d] < axis.extent) break;
      at.Move(axis.step, 0 - axis.extent);
      coordinates[d] = 0;
    }
  }
  filler.Flush();
  if (fill.streaming) fill.passes.finish_streaming();
}

}  // namespace philox::internal
