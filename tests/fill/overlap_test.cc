#include "philox/kernels/plan/overlap.h"

#include <algorithm>
#include <random>
#include <stdexcept>
#include <vector>

#include "gtest/gtest.h"

namespace philox::internal {
namespace {

alignas(8) char arena[4096];

Region RandomRegion(std::mt19937& random) {
  const size_t size = size_t{1} << random() % 4;
  const auto extent = [&] { return 1 + random() % 4; };
  const auto stride = [&] { return static_cast<int>(random() % 25) - 12; };
  return RegionOf("view",
                  {arena + 2000 + random() % 64,
                   {extent(), extent(), extent()},
                   {stride(), stride(), stride()}},
                  {DType::kOther, size, 1});
}

// How many elements cover each byte of the arena.
std::vector<int> Coverage(const Region& r) {
  std::vector<int> counts(sizeof(arena));
  for (uint64_t i = 0; i < r.size; ++i) {
    uint64_t offset = r.data - arena;
    uint64_t rest = i;
    for (int d = 0; d < 3; rest /= r.shape[d++]) {
      offset += rest % r.shape[d] * r.byte_strides[d];
    }
    for (size_t byte = 0; byte < r.element_size; ++byte) {
      ++counts[offset + byte];
    }
  }
  return counts;
}

template <typename Check>
bool Refuses(const Check& check) {
  try {
    check();
    return false;
  } catch (const std::invalid_argument&) {
    return true;
  }
}

TEST(Overlap, AgreesWithCountingBytes) {
  std::mt19937 random(30);
  int apart = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const Region a = RandomRegion(random);
    const Region b = RandomRegion(random);
    const std::vector<int> in_a = Coverage(a);
    const std::vector<int> in_b = Coverage(b);
    bool shared = false;
    for (size_t i = 0; i < in_a.size(); ++i) shared |= in_a[i] * in_b[i] != 0;
    apart += shared ? 0 : 1;
    ASSERT_EQ(Refuses([&] { CheckNoSelfOverlap("a", a); }),
              *std::max_element(in_a.begin(), in_a.end()) > 1);
    ASSERT_EQ(Refuses([&] { CheckDisjoint("a", a, "b", b); }), shared);
  }
  EXPECT_GT(apart, 500);
}

TEST(Overlap, PassesLargeTransposes) {
  const Region huge =
      RegionOf("view", {arena, {1 << 22, 3, 1 << 22}, {1, 1 << 22, 3 << 22}},
               kElementType<float>);
  EXPECT_NO_THROW(CheckNoSelfOverlap("view", huge));
}

}  // namespace
}  // namespace philox::internal
