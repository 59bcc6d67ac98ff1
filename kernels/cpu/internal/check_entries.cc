#include "philox/kernels/cpu/internal/check_entries.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <string>

#include "philox/kernels/cpu/internal/copies.h"
#include "philox/kernels/cpu/internal/entry_order.h"
#include "philox/kernels/cpu/internal/off_stack.h"
#include "philox/kernels/cpu/internal/thread_pool.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/registry/describe.h"
#include "philox/kernels/registry/faults.h"

namespace philox::internal {
namespace {

constexpr uint64_t kNone = ~uint64_t{0};

// The lowest number that `search(begin, end)` finds in any range of items.
template <typename Search>
uint64_t FindFirst(uint64_t items, uint64_t cost, int threads,
                   const Search& search) {
  std::atomic<uint64_t> first = kNone;
  ParallelFor(items, cost, threads, [&](uint64_t begin, uint64_t end) {
    const uint64_t found = search(begin, end);
    uint64_t known = first;
    while (found < known && !first.compare_exchange_weak(known, found)) {
    }
  });
  return first;
}

// An array under test.
struct Checked {
  size_t argument = 0;
  ElementType type = {DType::kOther, 0, 1};  // Its size is 0 if there is none.
};
using CheckedArrays = std::array<Checked, kMaxParameters>;

// A schema's struct of scalars, with entries of arrays put in.
class Entry {
 public:
  Entry(const Schema& schema, const void* scalars, const CheckedArrays& arrays)
      : schema_(schema),
        arrays_(arrays),
        bytes_(static_cast<const char*>(scalars),
               static_cast<const char*>(scalars) + schema.scalars_size) {}

  void Put(int p, const void* entry) {
    const Argument& argument = schema_.arguments[arrays_[p].argument];
    char* const scalar = &bytes_[argument.offset];
    // An op may take an array that is narrower than its scalar.
    if (arrays_[p].type.dtype == argument.type.dtype) {
      std::memcpy(scalar, entry, argument.type.size);
    } else if (arrays_[p].type.dtype == DType::kFloat32) {
      const double wide = FromBytes<float>(entry);
      std::memcpy(scalar, &wide, sizeof(wide));
    } else {
      const int64_t wide = FromBytes<int32_t>(entry);
      std::memcpy(scalar, &wide, sizeof(wide));
    }
  }

  // Puts in entry `i` of each array of a tile.
  bool IsBadAt(const TileEntries& tile, size_t i) {
    for (int p = 0; p < kMaxParameters; ++p) {
      if (tile.arrays[p] == nullptr) continue;
      Put(p,
          static_cast<const char*>(tile.arrays[p]) + i * arrays_[p].type.size);
    }
    return faults().any();
  }

  const void* scalars() const { return bytes_.data(); }
  Faults faults() const { return schema_.find_faults(scalars()); }

 private:
  const Schema& schema_;
  const CheckedArrays& arrays_;
  std::vector<char> bytes_;
};

// Gathers consecutive entries side by side, and checks them as lanes.
class EntrySearch {
 public:
  EntrySearch(const Arguments& arguments, const CheckedArrays& arrays,
              const Layout& layout, EntryCheck simd)
      : schema_(arguments.schema()),
        arrays_(arrays),
        layout_(layout),
        simd_(simd),
        tile_{arguments.scalars(), {}} {}

  void Add(FillPosition at) {
    const Piece piece = layout_.Enter(at, 1, layout_.piece_blocks, true);
    if (count_ + piece.count > kCheckedEntries) Finish();
    if (found_ != kNone) return;
    if (count_ == 0) first_ = piece.block;
    for (int p = 0; p < kMaxParameters; ++p) {
      const size_t size = arrays_[p].type.size;
      if (size == 0) continue;
      tile_.arrays[p] = piece.count == kCheckedEntries
                            ? DenseEntries(layout_, at, p, size, piece.count)
                            : nullptr;
      if (tile_.arrays[p] != nullptr) continue;
      tile_.arrays[p] = gathered_[p];
      GatherEntries(layout_, at, p, size, piece.count,
                    gathered_[p] + count_ * size);
    }
    count_ += piece.count;
  }

  // Returns the first bad entry so far, or kNone.
  uint64_t Finish() {
    if (count_ != 0 && (simd_ == nullptr || !simd_(tile_, PadToLanes()))) {
      Entry entry(schema_, tile_.scalars, arrays_);
      for (uint32_t i = 0; i < count_ && found_ == kNone; ++i) {
        if (entry.IsBadAt(tile_, i)) found_ = first_ + i;
      }
    }
    count_ = 0;
    return found_;
  }

 private:
  // Repeats the first entry up to a whole vector, and returns the new count.
  size_t PadToLanes() {
    const uint32_t spare = (0 - count_) % kMostLanes;
    for (int p = 0; p < kMaxParameters; ++p) {
      const size_t size = arrays_[p].type.size;
      if (size == 0) continue;
      CopyStrided(AddressOf(gathered_[p]), 0,
                  AddressOf(gathered_[p] + count_ * size), size, size, spare);
    }
    return count_ + spare;
  }

  // The widest parameter is a complex128.
  alignas(64) char gathered_[kMaxParameters][kCheckedEntries * 16];
  const Schema& schema_;
  const CheckedArrays& arrays_;
  const Layout& layout_;
  EntryCheck simd_;
  TileEntries tile_;
  uint64_t first_ = 0;  // The number of the first entry in the tile.
  uint32_t count_ = 0;
  uint64_t found_ = kNone;
};

Checked ToCheck(const Arguments& arguments, size_t index) {
  const AnyView* const array = arguments.array(index);
  if (array == nullptr) return {};
  const ElementType& scalar = arguments.schema().arguments[index].type;
  return {index,
          array->dtype == scalar.dtype ? scalar : ElementTypeOf(array->dtype)};
}

Region RegionToCheck(const Arguments& arguments, const Checked& array) {
  return RegionOf(arguments.schema().arguments[array.argument].name,
                  *arguments.array(array.argument), array.type);
}

void Check(const Arguments& arguments, const CheckedArrays& arrays,
           EntryCheck simd, int threads) {
  EntryOrder order;
  for (int p = 0; p < kMaxParameters; ++p) {
    if (arrays[p].type.size != 0) {
      order.Add(p, RegionToCheck(arguments, arrays[p]));
    }
  }
  const uint64_t entries = order.Cut(kCheckedEntries);
  if (entries == 0) return;

  const Layout& layout = order.layout();
  const uint64_t bad = FindFirst(
      layout.items, entries / 8, threads, [&](uint64_t begin, uint64_t end) {
        const OffStack<EntrySearch> search(arguments, arrays, layout, simd);
        layout.ForEachItem(begin, end,
                           [&](const FillPosition& at) { search->Add(at); });
        return search->Finish();
      });
  if (bad == kNone) return;

  Entry entry(arguments.schema(), arguments.scalars(), arrays);
  std::vector<std::string> subscripts(arguments.schema().arguments.size());
  for (int p = 0; p < kMaxParameters; ++p) {
    if (arrays[p].type.size == 0) continue;
    entry.Put(p, AsPointer<void>(order.AddressAt(p, bad)));
    subscripts[arrays[p].argument] = order.SubscriptAt(p, bad);
  }
  RefuseFaults(arguments.schema(), entry.scalars(), entry.faults(),
               [&](size_t i) { return subscripts[i]; });
}

}  // namespace

void CheckEntries(const Arguments& arguments, EntryCheck simd, int threads) {
  CheckedArrays arrays;
  for (size_t p = 0; p < kMaxParameters; ++p) arrays[p] = ToCheck(arguments, p);
  Check(arguments, arrays, simd, threads);
}

void CheckEntriesOf(const Arguments& arguments, size_t index, int threads) {
  if (arguments.array(index) == nullptr) return;
  Check(arguments, {ToCheck(arguments, index)}, nullptr, threads);
}

void CheckRows(const Arguments& arguments, size_t index, const char* rule,
               int threads, const RowSearch& search) {
  Region firsts = RegionToCheck(arguments, ToCheck(arguments, index));
  const uint64_t entries = firsts.size;
  if (entries == 0) return;
  const uint64_t row_size = firsts.shape[firsts.shape.rank() - 1];
  firsts.shape = firsts.shape.DropLast();
  EntryOrder order;
  order.Add(0, firsts);
  order.Cut(Low(4 * kCheckedEntries / row_size + 1));

  const Layout& layout = order.layout();
  const uint64_t bad = FindFirst(
      layout.items, entries / 8, threads, [&](uint64_t begin, uint64_t end) {
        uint64_t found = kNone;
        layout.ForEachItem(begin, end, [&](FillPosition at) {
          if (found != kNone) return;
          const Piece rows = layout.Enter(at, 1, layout.piece_blocks, true);
          const uint32_t i =
              search(at.arrays[0], layout.run.step.arrays[0], rows.count);
          if (i != rows.count) found = rows.block + i;
        });
        return found;
      });
  if (bad == kNone) return;
  Refuse(arguments.schema().name, ": ",
         arguments.schema().arguments[index].name, order.SubscriptAt(0, bad),
         " ", rule);
}

std::vector<size_t> ReplaceBadEntries(const Schema& schema,
                                      const TileEntries& entries,
                                      size_t slots) {
  CheckedArrays arrays;
  for (size_t p = 0; p < kMaxParameters; ++p) {
    if (entries.arrays[p] != nullptr) arrays[p] = {p, schema.arguments[p].type};
  }
  Entry entry(schema, entries.scalars, arrays);
  std::vector<size_t> bad;
  size_t good = 0;
  for (size_t i = 0; i < slots; ++i) {
    if (entry.IsBadAt(entries, i)) {
      bad.push_back(i);
    } else {
      good = i;
    }
  }
  for (int p = 0; p < kMaxParameters; ++p) {
    auto* const array =
        static_cast<char*>(const_cast<void*>(entries.arrays[p]));
    if (array == nullptr) continue;
    const size_t size = arrays[p].type.size;
    for (const size_t i : bad) {
      std::memmove(array + i * size, array + good * size, size);
    }
  }
  return bad;
}

}  // namespace philox::internal
