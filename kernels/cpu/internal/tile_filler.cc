#include "philox/kernels/cpu/internal/tile_filler.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "philox/kernels/cpu/internal/check_entries.h"
#include "philox/kernels/cpu/internal/copies.h"
#include "philox/kernels/cpu/internal/off_stack.h"

namespace philox::internal {
namespace {

// A long piece gets a tile to itself. Short ones are queued until they fill
// one, so that vectors stay full whatever the layout.
//
// kFixed is k, or 0 for any. Dividing by a variable would cost a short piece
// more than its values do.
template <uint32_t kFixed>
class TileFiller {
 public:
  explicit TileFiller(const CpuFill& fill)
      : fill_(fill),
        layout_(fill.plan.layout),
        work_(fill.work),
        value_size_(fill.plan.out.element_size) {}

  void Add(const FillPosition& item) {
    PlacedPiece piece = {{}, fill_.state.ForRow(item.entry), item};
    static_cast<Piece&>(piece) =
        layout_.Enter(piece.at, k(), layout_.piece_blocks, layout_.has_arrays);
    if (piece.count == 0) return;
    if (!piece.in_range) return Mark(piece);
    if (!work_.reads_words) return Deliver(piece, 0);

    const uint32_t blocks = BlocksOf(piece);
    const State first = Skip(piece.state, piece.block);
    const bool alone = blocks >= kTileAlignment / 2 || layout_.items == 1;
    if (alone && Low(first.counter.low) <= UINT32_MAX - kTileBlocks) {
      FillAlone(piece, first, AlignTile(blocks));
    } else {
      Queue(piece, first, blocks);
    }
  }

  // Fills the pieces in the queue.
  void Flush() {
    if (queued_blocks_ == 0) return;
    const uint32_t blocks = AlignTile(queued_blocks_);
    std::fill(counters_ + queued_blocks_, counters_ + blocks, Block{});
    std::fill(keys_ + queued_blocks_, keys_ + blocks, Block{});
    const TileKeys keys = {queue_[0].state.key,
                           fill_.state.batch ? keys_ : nullptr};
    fill_.passes.gathered(counters_, keys, 0, blocks, words_);
    if (work_.sample_tile != nullptr) {
      for (uint32_t i = 0, block = 0; layout_.has_arrays && i < queued_pieces_;
           ++i) {
        const uint32_t first =
            std::exchange(block, block + BlocksOf(queue_[i]));
        Gather(queue_[i], first, i + 1 == queued_pieces_ ? blocks : block);
      }
      Sample({words_, blocks, keys, fill_.passes}, values_);
    } else {
      std::fill_n(words_ + blocks, kTileAlignment, Block{});
    }
    for (uint32_t i = 0, block = 0; i < queued_pieces_; ++i) {
      Deliver(queue_[i], block);
      block += BlocksOf(queue_[i]);
    }
    queued_pieces_ = queued_blocks_ = 0;
  }

 private:
  uint32_t k() const { return kFixed != 0 ? kFixed : fill_.plan.per_block; }

  uint32_t BlocksOf(const Piece& piece) const {
    return (piece.skip + piece.count + k() - 1) / k();
  }

  void Mark(const PlacedPiece& piece) const {
    for (uint32_t i = 0; i < piece.count; ++i) {
      StoreMarker(fill_.plan.schema->value,
                  AsPointer<void>(piece.at.out + i * layout_.run.step.out));
    }
  }

  // Lines a piece's entries up with blocks [first, end) of the tile. The slots
  // that it does not cover get copies of its first element's, which are as
  // likely to be valid as any.
  void Gather(const PlacedPiece& piece, uint32_t first, uint32_t end,
              bool alone = false) {
    const uint32_t used = piece.skip + piece.count;
    const uint32_t spare = (end - first) * k() - used;
    // Entries can stay where they are if nothing will overwrite them.
    const bool may_stay = alone && piece.skip == 0 && spare == 0 &&
                          !fill_.plan.in_place && work_.entry_check == nullptr;
    entries_.scalars = work_.context;
    for (int p = 0; p < kMaxParameters; ++p) {
      const size_t size = fill_.plan.entry_sizes[p];
      const void*& array = entries_.arrays[p];
      array = size != 0 && may_stay
                  ? DenseEntries(layout_, piece.at, p, size, used)
                  : nullptr;
      if (size == 0 || array != nullptr) continue;
      char* const gathered = gathered_ + (p == 0 ? 0 : p + 1) * kTileBytes;
      array = gathered;
      const uint64_t to = AddressOf(gathered) + size * first * k();
      const uint64_t own = to + piece.skip * size;
      GatherEntries(layout_, piece.at, p, size, piece.count,
                    AsPointer<void>(own));
      if (piece.skip != 0) CopyStrided(own, 0, to, size, size, piece.skip);
      if (spare != 0) CopyStrided(own, 0, to + used * size, size, size, spare);
    }
  }

  void Sample(const Tile& tile, char* values) {
    if (!layout_.has_arrays) {
      return work_.sample_tile(work_.sampler, tile, values);
    }
    const size_t slots = size_t{tile.blocks} * k();
    if (work_.entry_check == nullptr || work_.entry_check(entries_, slots)) {
      return work_.sample_tile(&entries_, tile, values);
    }
    const Schema& schema = *fill_.plan.schema;
    const std::vector<size_t> bad = ReplaceBadEntries(schema, entries_, slots);
    if (bad.size() != slots) work_.sample_tile(&entries_, tile, values);
    for (const size_t slot : bad) {
      StoreMarker(schema.value, values + slot * value_size_);
    }
  }

  void FillAlone(const PlacedPiece& piece, const State& first,
                 uint32_t blocks) {
    const bool straight_to_out = !fill_.uncached &&
                                 piece.count == blocks * k() &&
                                 layout_.run.step.out == value_size_;
    char* const values =
        straight_to_out ? AsPointer<char>(piece.at.out) : values_;
    if (work_.sample_tile == CopyWords) {
      fill_.passes.consecutive(first, blocks, values, values);
    } else {
      fill_.passes.consecutive(first, blocks, words_, values);
      if (work_.sample_tile != nullptr) {
        if (layout_.has_arrays) Gather(piece, 0, blocks, /*alone=*/true);
        Sample({words_, blocks, {first.key}, fill_.passes}, values);
      }
    }
    if (!straight_to_out || work_.sample_tile == nullptr) Deliver(piece, 0);
  }

  void Queue(const PlacedPiece& piece, const State& first, uint32_t blocks) {
    if (queued_blocks_ + blocks > kTileBlocks ||
        queued_pieces_ == kMostPiecesInTile) {
      Flush();
    }
    queue_[queued_pieces_++] = piece;
    const uint32_t start =
        std::exchange(queued_blocks_, queued_blocks_ + blocks);
    for (uint32_t i = 0; i < blocks; ++i) {
      StoreAsBlock(first.counter + i, counters_[start + i]);
    }
    for (uint32_t i = 0; fill_.state.batch && i < blocks; ++i) {
      StoreAsBlock(first.key, keys_[start + i]);
    }
  }

  // Writes a piece that starts at `block` of the tile to the output.
  void Deliver(const PlacedPiece& piece, uint32_t block) {
    if (work_.sample_tile == nullptr) {
      return work_.fill_piece(work_, layout_, piece, words_ + block);
    }
    const char* const values =
        values_ + (block * k() + piece.skip) * value_size_;
    if (fill_.uncached) {
      fill_.passes.copy_uncached(values, piece.count * value_size_,
                                 AsPointer<char>(piece.at.out));
    } else {
      CopyStrided(AddressOf(values), value_size_, piece.at.out,
                  layout_.run.step.out, value_size_, piece.count);
    }
  }

  static constexpr size_t kTileBytes = kTileBlocks * kMaxBytesPerBlock;

  alignas(64) Block words_[kTileBlocks + kTileAlignment];
  alignas(64) char values_[kTileBytes];
  alignas(64) Block counters_[kTileBlocks];
  alignas(64) Block keys_[kTileBlocks];
  // The first parameter has twice the room of the others.
  alignas(64) char gathered_[(kMaxParameters + 1) * kTileBytes];
  TileEntries entries_;
  union {  // Left unconstructed: a small fill would spend its time on that.
    PlacedPiece queue_[kMostPiecesInTile];
  };
  const CpuFill& fill_;
  const Layout& layout_;
  const TileWork& work_;
  const size_t value_size_;
  uint32_t queued_pieces_ = 0;
  uint32_t queued_blocks_ = 0;
};

template <uint32_t kFixed>
void FillWith(const CpuFill& fill, uint64_t begin, uint64_t end) {
  const OffStack<TileFiller<kFixed>> filler(fill);
  fill.plan.layout.ForEachItem(
      begin, end, [&](const FillPosition& at) { filler->Add(at); });
  filler->Flush();
}

}  // namespace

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
  if (fill.uncached) fill.passes.fence();
}

}  // namespace philox::internal
