#include "philox/children.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/blocks.h"

namespace philox {
namespace {

constexpr State kParent = {{5, 6}, 7};

State Expected(uint64_t retry_key, Uint128 id) {
  const Block base = Philox4x32(Philox4x32({5, 0, 6, 0}, 7), retry_key);
  return {{0, SlotOf<uint64_t>(base, 1) + id.high},
          SlotOf<uint64_t>(base, 0) + id.low};
}

TEST(Children, ComeFromNegativeRetryBlocks) {
  EXPECT_EQ(FoldIn(kParent, 0), Expected(7 - 1, 0));
  EXPECT_EQ(FoldIn(kParent, 0, 5u, 9l),
            FoldIn(FoldIn(FoldIn(kParent, 0), 5), 9));
  EXPECT_EQ(FoldIn(kParent, UINT64_MAX), Expected(7 - 1, UINT64_MAX));
  EXPECT_EQ(SplitChild(kParent, 9), Expected(7 - 2, 9));
  const State name = State::FromBytes("layer3.weight", 13);
  EXPECT_EQ(FoldIn(kParent, "layer3.weight"),
            Expected(7 - 3, {name.key, name.counter.high}));
}

TEST(Children, SplitAdvancesTheParentByOneBlock) {
  State parent = kParent;
  State first[3];
  State second[3];
  Split(parent, first, 3);
  EXPECT_EQ(parent, Skip(kParent, 1));
  Split(parent, second, 3);
  EXPECT_EQ(first[2], SplitChild(kParent, 2));
  EXPECT_NE(first[0].key, second[0].key);
}

TEST(Children, StreamsDoNotOverlap) {
  std::vector<uint64_t> seen;
  const auto draw = [&](const State& state) {
    for (int block = 0; block < 512; ++block) {
      for (const int slot : {0, 1}) {
        seen.push_back(SlotOf<uint64_t>(BlockAt(state, block), slot));
      }
    }
  };
  draw(kParent);
  for (uint64_t i = 0; i < 1024; ++i) {
    draw(FoldIn(kParent, i));
    draw(SplitChild(kParent, i));
    if (i >= 64) continue;
    draw(FoldIn(kParent, std::to_string(i)));
    draw(FoldIn(FoldIn(kParent, i), 63 - i));
  }
  std::sort(seen.begin(), seen.end());
  EXPECT_EQ(std::adjacent_find(seen.begin(), seen.end()), seen.end());
}

}  // namespace
}  // namespace philox
