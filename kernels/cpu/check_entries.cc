#include "philox/kernels/cpu/check_entries.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <string>
#include <vector>

#include "philox/kernels/cpu/off_stack.h"
#include "philox/kernels/cpu/thread_pool.h"
#include "philox/kernels/cpu/tile_filler.h"
#include "philox/kernels/layout.h"
#include "philox/kernels/plan.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/region.h"

namespace philox::internal {
namespace {

// Entries of each array that are checked in one go, from the L1 cache.
constexpr uint32_t kEntriesAtOnce = 1024;
constexpr uint64_t kNone = ~uint64_t{0};

// Arrays broadcast against each other. Their entries are numbered in the order
// of the first array's memory, so that a transposed one is read in sequence.
class Broadcast {
 public:
  void Add(int parameter, const Region& array) {
    ranks_[parameter] = array.shape.rank();
    layout_.origin.parameters[parameter] = AddressOf(array.data);
    empty_ |= array.size == 0;
    for (int d = 0; d < array.shape.rank(); ++d) {
      // An expanded array repeats one entry, which needs only one check.
      if (array.byte_strides[d] == 0) continue;
      Axis& axis = axes_[kMaxRank - array.shape.rank() + d];
      axis.extent = array.shape[d];
      axis.step.parameters[parameter] = array.byte_strides[d];
      if (axis.step.out == 0) axis.step.out = array.byte_strides[d];
    }
  }

  // Returns the number of entries.
  uint64_t Cut(uint32_t piece_size) {
    if (empty_) return 0;
    std::iota(order_.begin(), order_.end(), 0);
    std::sort(order_.begin(), order_.end(), [&](int a, int b) {
      return std::pair(Distance(axes_[a].step), b) >
             std::pair(Distance(axes_[b].step), a);
    });
    Axis sorted[kMaxRank];
    uint64_t count = 1;
    for (int d = kMaxRank - 1; d >= 0; --d) {
      Axis& axis = axes_[order_[d]];
      axis.extent = std::max<uint64_t>(axis.extent, 1);
      axis.step.out = axis.step.index = count;
      count *= axis.extent;
      sorted[d] = axis;
    }
    SetAxes(sorted, kMaxRank, layout_);
    CutRuns(piece_size, 1, layout_);
    return count;
  }

  const Layout& layout() const { return layout_; }

  uint64_t AddressAt(int parameter, uint64_t number) const {
    Position at = layout_.origin;
    for (const Axis& axis : axes_) at.Move(axis.step, Along(axis, number));
    return at.parameters[parameter];
  }

  // Such as "[2, 0]", or nothing for an array with no dimensions.
  std::string SubscriptAt(int parameter, uint64_t number) const {
    std::string text;
    for (int d = kMaxRank - ranks_[parameter]; d < kMaxRank; ++d) {
      const bool varies = axes_[d].step.parameters[parameter] != 0;
      text += text.empty() ? "[" : ", ";
      text += std::to_string(varies ? Along(axes_[d], number) : 0);
    }
    return text.empty() ? text : text + "]";
  }

 private:
  static uint64_t Along(const Axis& axis, uint64_t number) {
    return number / axis.step.index % axis.extent;
  }

  std::array<Axis, kMaxRank> axes_ = {};  // Lined up at the last dimension.
  std::array<int, kMaxRank> order_ = {};  // Largest stride first.
  std::array<int, kMaxParameters> ranks_ = {};
  Layout layout_ = {};
  bool empty_ = false;
};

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

// Gathers consecutive entries side by side, and checks them as lanes.
class EntrySearch {
 public:
  EntrySearch(const ParameterRules& type, const void* scalars,
              const Broadcast& broadcast, EntryCheck simd)
      : type_(type), broadcast_(broadcast), simd_(simd), tile_{scalars, {}} {}

  // The struct of parameters at entry `number`.
  static std::vector<char> ValuesAt(const ParameterRules& type,
                                    const void* scalars,
                                    const Broadcast& broadcast,
                                    uint64_t number) {
    const auto* const bytes = static_cast<const char*>(scalars);
    std::vector<char> values(bytes, bytes + type.size);
    for (int p = 0; p < kMaxParameters; ++p) {
      if (broadcast.layout().origin.parameters[p] == 0) continue;
      std::memcpy(&values[type.parameters[p].offset],
                  AsPointer<char>(broadcast.AddressAt(p, number)),
                  type.parameters[p].type.size);
    }
    return values;
  }

  void Add(Position at) {
    const Layout& layout = broadcast_.layout();
    const Piece piece = layout.Enter(at, 1, layout.piece_blocks, true);
    if (count_ + piece.count > kEntriesAtOnce) Finish();
    if (found_ != kNone) return;
    if (count_ == 0) first_ = piece.block;
    for (int p = 0; p < kMaxParameters; ++p) {
      if (layout.origin.parameters[p] == 0) continue;
      const size_t size = type_.parameters[p].type.size;
      const uint64_t step = layout.run.step.parameters[p];
      if (step == size && piece.count == kEntriesAtOnce) {
        tile_.arrays[p] = AsPointer<char>(at.parameters[p]);
      } else {
        tile_.arrays[p] = gathered_[p];
        CopyStrided(at.parameters[p], step,
                    AddressOf(gathered_[p] + count_ * size), size, size,
                    piece.count);
      }
    }
    count_ += piece.count;
  }

  // Returns the first bad entry so far, or kNone.
  uint64_t Finish() {
    if (count_ != 0 && (simd_ == nullptr || !simd_(tile_, PadToLanes()))) {
      SearchOneByOne();
    }
    count_ = 0;
    return found_;
  }

 private:
  // Repeats the first entry up to a whole vector, and returns the new count.
  size_t PadToLanes() {
    const uint32_t spare = (0 - count_) % kMostLanes;
    for (int p = 0; p < kMaxParameters; ++p) {
      if (tile_.arrays[p] == nullptr) continue;
      const size_t size = type_.parameters[p].type.size;
      CopyStrided(AddressOf(gathered_[p]), 0,
                  AddressOf(gathered_[p] + count_ * size), size, size, spare);
    }
    return count_ + spare;
  }

  void SearchOneByOne() {
    std::vector<char> values =
        ValuesAt(type_, tile_.distribution, broadcast_, first_);
    for (uint32_t i = 0; i < count_ && found_ == kNone; ++i) {
      for (int p = 0; p < kMaxParameters; ++p) {
        if (tile_.arrays[p] == nullptr) continue;
        const ParameterInfo& parameter = type_.parameters[p];
        std::memcpy(
            &values[parameter.offset],
            static_cast<const char*>(tile_.arrays[p]) + i * parameter.type.size,
            parameter.type.size);
      }
      const auto [outside_limits, constraint] =
          type_.find_faults(values.data());
      if (outside_limits != 0 || constraint != nullptr) found_ = first_ + i;
    }
  }

  // The widest parameter is a complex128.
  alignas(64) char gathered_[kMaxParameters][kEntriesAtOnce * 16];
  const ParameterRules& type_;
  const Broadcast& broadcast_;
  EntryCheck simd_;
  TileParameters tile_;
  uint64_t first_ = 0;  // The number of the first entry in the tile.
  uint32_t count_ = 0;
  uint64_t found_ = kNone;
};

}  // namespace

void CheckEntries(const ParameterRules& type, const void* scalars,
                  const ParameterArrays& arrays, EntryCheck simd, int threads) {
  Broadcast broadcast;
  for (int p = 0; p < kMaxParameters; ++p) {
    if (!arrays[p]) continue;
    const ParameterInfo& parameter = type.parameters[p];
    broadcast.Add(p, RegionOf(parameter.name, *arrays[p], parameter.type));
  }
  const uint64_t entries = broadcast.Cut(kEntriesAtOnce);
  if (entries == 0) return;
  const Layout& layout = broadcast.layout();
  const uint64_t bad = FindFirst(
      layout.items, entries / 8, threads, [&](uint64_t begin, uint64_t end) {
        const OffStack<EntrySearch> search(type, scalars, broadcast, simd);
        ForEachItem(layout, begin, end,
                    [&](const Position& at) { search->Add(at); });
        return search->Finish();
      });
  if (bad == kNone) return;
  const std::vector<char> values =
      EntrySearch::ValuesAt(type, scalars, broadcast, bad);
  RefuseParameters(
      type, values.data(), type.find_faults(values.data()), [&](size_t p) {
        return type.parameters[p].name +
               (p < kMaxParameters ? broadcast.SubscriptAt(p, bad) : "");
      });
}

void CheckRows(const char* op, const char* name, const AnyView& rows,
               const ElementType& type, int threads,
               const std::function<const char*(const void* row)>& fault) {
  Region firsts = RegionOf(name, rows, type);
  const uint64_t entries = firsts.size;
  firsts.shape =
      Shape::FromArray(firsts.shape.begin(), firsts.shape.rank() - 1);
  Broadcast broadcast;
  broadcast.Add(0, firsts);
  if (broadcast.Cut(1) == 0) return;
  const Layout& layout = broadcast.layout();
  const uint64_t bad = FindFirst(
      layout.items, entries / 8, threads, [&](uint64_t begin, uint64_t end) {
        uint64_t found = kNone;
        ForEachItem(layout, begin, end, [&](const Position& at) {
          if (found == kNone &&
              fault(AsPointer<char>(at.parameters[0])) != nullptr) {
            found = at.index;
          }
        });
        return found;
      });
  if (bad == kNone) return;
  Refuse(op, ": ", name, broadcast.SubscriptAt(0, bad), " ",
         fault(AsPointer<char>(broadcast.AddressAt(0, bad))));
}

}  // namespace philox::internal
