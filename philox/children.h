// Child streams: one for each purpose, layer, request or lattice site.
//
//   philox::State dropout = philox::FoldIn(root, "layer3.dropout");
//   philox::State site = philox::FoldIn(root, step, global_site);
//
// A child starts at counter low 0, so it can draw 2^64 blocks before anything
// carries. Integer siblings differ in their keys.

#ifndef PHILOX_CHILDREN_H_
#define PHILOX_CHILDREN_H_

#ifndef __CUDACC_RTC__
#include <string_view>
#endif

#include "philox/block.h"
#include "philox/portability.h"
#include "philox/state.h"

namespace philox {
namespace internal {

// The retry block of a parent's block 0 that each kind of child comes from.
enum class ChildDomain { kFoldIn = -1, kSplit = -2, kName = -3 };

PHILOX_FORCE_INLINE constexpr State Child(const State& parent,
                                          ChildDomain domain, Uint128 id) {
  const Uint128 base = ToUint128(
      RetryBlock(BlockAt(parent, 0), parent.key, static_cast<int64_t>(domain)));
  return {{0, base.high + id.high}, base.low + id.low};
}

}  // namespace internal

// Child `i` of `parent`, which does not change. With more integers, the child
// of that child, and so on: FoldIn(FoldIn(parent, i), j).
template <typename Integer, typename... More,
          typename = internal::Void<internal::EnableIfInteger<Integer>,
                                    internal::EnableIfInteger<More>...>>
[[nodiscard]] PHILOX_FORCE_INLINE constexpr State FoldIn(const State& parent,
                                                         Integer i,
                                                         More... more) {
  const State child = internal::Child(parent, internal::ChildDomain::kFoldIn,
                                      static_cast<uint64_t>(i));
  if constexpr (sizeof...(more) == 0) {
    return child;
  } else {
    return FoldIn(child, more...);
  }
}

// A child's name in device code, which has no std::string_view.
struct ChildName {
  const char* bytes;
  size_t size;
};

// The child of `parent` with the given name.
[[nodiscard]] PHILOX_DEVICE_INLINE constexpr State FoldIn(const State& parent,
                                                          ChildName name) {
  return internal::Child(parent, internal::ChildDomain::kName,
                         internal::Hash(name.bytes, name.size));
}

#ifndef __CUDACC_RTC__
[[nodiscard]] constexpr State FoldIn(const State& parent,
                                     std::string_view name) {
  return FoldIn(parent, ChildName{name.data(), name.size()});
}
#endif

// Child `i` of the Split that `parent` would make next.
[[nodiscard]] PHILOX_FORCE_INLINE constexpr State SplitChild(
    const State& parent, internal::StreamNumber i) {
  return internal::Child(parent, internal::ChildDomain::kSplit, i.value);
}

// Writes `count` new states and advances `parent` by one block, so that the
// next Split gives other children.
PHILOX_DEVICE_INLINE constexpr void Split(State& parent, State* children,
                                          size_t count) {
  const State source = parent;
  parent = Skip(source, 1);
  for (size_t i = 0; i < count; ++i) children[i] = SplitChild(source, i);
}

}  // namespace philox

#endif  // PHILOX_CHILDREN_H_
