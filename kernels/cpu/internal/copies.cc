#include "philox/kernels/cpu/internal/copies.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "philox/parameters.h"

namespace philox::internal {
namespace {

// Addresses that are `step` apart, with a jump at the end of each row.
struct Cursor {
  uint64_t address, step;
  uint64_t jump = 0;
  uint32_t left_in_row = UINT32_MAX;
  uint32_t row_size = 0;
};

template <size_t kSize>
void CopyEach(uint64_t from, uint64_t from_step, uint64_t to, uint64_t to_step,
              uint32_t count) {
  for (uint32_t i = 0; i < count; ++i, from += from_step, to += to_step) {
    std::memcpy(AsPointer<char>(to), AsPointer<char>(from), kSize);
  }
}

// Gathers `count` entries, row by row.
template <size_t kSize>
void GatherRows(Cursor from, uint64_t to, uint32_t count) {
  while (true) {
    const uint32_t some = std::min(count, from.left_in_row);
    if (some >= 16 && from.step == kSize) {
      std::memcpy(AsPointer<char>(to), AsPointer<char>(from.address),
                  some * kSize);
    } else {
      CopyEach<kSize>(from.address, from.step, to, kSize, some);
    }
    count -= some;
    if (count == 0) return;
    to += some * kSize;
    from.address += some * from.step + from.jump;
    from.left_in_row = from.row_size;
  }
}

// Calls `visit` with `size`, a power of two up to 16, as a constant.
template <typename Visit>
void VisitSize(size_t size, const Visit& visit) {
  switch (size) {
    case 1:
      return visit(std::integral_constant<size_t, 1>{});
    case 2:
      return visit(std::integral_constant<size_t, 2>{});
    case 4:
      return visit(std::integral_constant<size_t, 4>{});
    case 8:
      return visit(std::integral_constant<size_t, 8>{});
    default:
      return visit(std::integral_constant<size_t, 16>{});
  }
}

}  // namespace

void CopyStrided(uint64_t from, uint64_t from_step, uint64_t to,
                 uint64_t to_step, size_t size, uint32_t count) {
  if (from_step == size && to_step == size) {
    std::memcpy(AsPointer<char>(to), AsPointer<char>(from), count * size);
  } else {
    VisitSize(size, [&](auto fixed) {
      CopyEach<fixed>(from, from_step, to, to_step, count);
    });
  }
}

const void* DenseEntries(const Layout& layout, const FillPosition& at, int p,
                         size_t size, uint32_t count) {
  const bool dense =
      layout.run.step.arrays[p] == size &&
      (layout.jumps.bytes[p] == 0 ||
       layout.CountJumps(at, 0) == layout.CountJumps(at, count - 1));
  return dense ? AsPointer<void>(layout.EntryAddress(at, p)) : nullptr;
}

void GatherEntries(const Layout& layout, const FillPosition& at, int p,
                   size_t size, uint32_t count, void* to) {
  Cursor from = {layout.EntryAddress(at, p), layout.run.step.arrays[p],
                 layout.jumps.bytes[p]};
  if (from.jump != 0) {
    from.row_size = layout.jumps.row_size;
    from.left_in_row =
        (layout.CountJumps(at, 0) + 1) * from.row_size - Low(at.in_run);
  }
  // Every row has the same entries if the jump leads back to a row's start.
  const bool repeats =
      from.jump != 0 && from.jump + from.step * from.row_size == 0;
  uint32_t done = repeats ? std::min(count, from.row_size) : count;
  VisitSize(size,
            [&](auto fixed) { GatherRows<fixed>(from, AddressOf(to), done); });
  for (; done < count; done *= 2) {
    std::memcpy(static_cast<char*>(to) + done * size, to,
                std::min(done, count - done) * size);
  }
}

void StoreMarker(const ElementType& type, void* out) {
  std::memset(out, 0, type.size);
  VisitDType(type.dtype, [out](auto zero) {
    const auto marker = InvalidValue<decltype(zero)>();
    std::memcpy(out, &marker, sizeof(marker));
  });
}

}  // namespace philox::internal
