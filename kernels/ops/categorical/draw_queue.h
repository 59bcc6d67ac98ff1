// Makes the thresholds of many categorical draws at once, with SIMD Philox.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_DRAW_QUEUE_H_
#define PHILOX_KERNELS_OPS_CATEGORICAL_DRAW_QUEUE_H_

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cpu/internal/tile.h"
#include "philox/ops/categorical.h"

namespace philox::internal {

class DrawQueue {
 public:
  struct Draw {
    uint64_t out;
    uint64_t total;  // Of its row's weights.
    uint32_t row;    // The caller's own number for that row.
    uint32_t slot;
  };

  explicit DrawQueue(const Passes& passes) : passes_(passes) {}

  bool full() const { return count_ == kCapacity; }

  void Add(const State& state, uint64_t index, uint64_t out, uint64_t total,
           uint32_t row) {
    StoreAsBlock(state.counter + index / 4, counters_[count_]);
    StoreAsBlock(state.key, keys_[count_]);
    draws_[count_++] = {out, total, row, Low(index % 4)};
  }

  // Calls `use(draw, threshold)` for each draw, and empties the queue.
  template <typename Use>
  void Flush(const Use& use) {
    const uint32_t blocks = AlignTile(count_);
    std::fill(counters_ + count_, counters_ + blocks, Block{});
    std::fill(keys_ + count_, keys_ + blocks, Block{});
    const TileKeys keys = {0, keys_};
    passes_.gathered(counters_, keys, 0, blocks, upper_);
    passes_.gathered(upper_, keys, 1, blocks, lower_);
    for (uint32_t i = 0; i < count_; ++i) {
      const Draw& draw = draws_[i];
      const auto slot = static_cast<int>(draw.slot);
      const AttemptWords<math::Exact<uint64_t>, 2> words = {
          {upper_[i][slot], lower_[i][slot]}, 0};
      const auto trial = Prepare(IntegerBelow{draw.total}).Attempt(words);
      use(draw, trial.accepted
                    ? trial.value.raw
                    : Retried(draw, {ToUint128(counters_[i]), keys[i]}));
    }
    count_ = 0;
  }

 private:
  static constexpr uint32_t kCapacity = 128;

  __attribute__((noinline)) static uint64_t Retried(const Draw& draw,
                                                    const State& at_block) {
    return CategoricalThreshold(draw.total, at_block, draw.slot);
  }

  alignas(64) Block counters_[kCapacity];
  Block keys_[kCapacity];
  Block upper_[kCapacity];  // A draw takes a word of its block,
  Block lower_[kCapacity];  // and one of its first retry block.
  Draw draws_[kCapacity];
  const Passes& passes_;
  uint32_t count_ = 0;
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_DRAW_QUEUE_H_
