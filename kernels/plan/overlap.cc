#include "philox/kernels/plan/overlap.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

// Searches for a sum of stride * n, with each n in [0, most], that lands in an
// interval. It takes the largest stride first, so for strides that nest, as
// all slices and transposes do, each level has at most two candidates.
class SumSearch {
 public:
  void AddTerm(int64_t stride, uint64_t most) {
    stride = std::abs(stride);
    if (stride == 0 || most == 0) return;
    int i = 0;
    while (i < count_ && terms_[i].stride > stride) ++i;
    if (i == count_ || terms_[i].stride != stride) {
      std::copy_backward(&terms_[i], &terms_[count_], &terms_[count_ + 1]);
      terms_[i] = {stride, 0};
      ++count_;
    }
    terms_[i].most += static_cast<int64_t>(most);
    reach_ += stride * static_cast<int64_t>(most);
  }

  bool Reaches(int64_t low, int64_t high) {
    return Search(0, reach_, low, high);
  }

 private:
  struct Term {
    int64_t stride;
    int64_t most;
  };

  // NOLINTNEXTLINE(misc-no-recursion): one level for each term.
  bool Search(int level, int64_t reach, int64_t low, int64_t high) {
    if (high < 0 || low > reach) return false;
    if (level == count_ || --budget_ < 0) return true;
    const auto [stride, most] = terms_[level];
    const int64_t rest = reach - stride * most;
    const int64_t first =
        std::max<int64_t>(0, low - rest + stride - 1) / stride;
    for (int64_t n = first; n <= std::min(most, high / stride); ++n) {
      if (Search(level + 1, rest, low - n * stride, high - n * stride)) {
        return true;
      }
    }
    return false;
  }

  std::array<Term, 2 * kMaxRank + 1> terms_;
  int count_ = 0;
  int64_t reach_ = 0;
  int budget_ = 1 << 20;
};

// Two elements differ first along some dimension d, by 1 to extent - 1 steps,
// and by anything along the later ones. Offsets shift those ranges to 0.
bool OverlapsItself(const Region& region) {
  const auto size = static_cast<int64_t>(region.element_size);
  for (int d = 0; d < region.shape.rank(); ++d) {
    if (region.shape[d] == 1) continue;
    SumSearch search;
    search.AddTerm(region.byte_strides[d], region.shape[d] - 2);
    int64_t target = -std::abs(region.byte_strides[d]);
    for (int later = d + 1; later < region.shape.rank(); ++later) {
      const uint64_t most = region.shape[later] - 1;
      search.AddTerm(region.byte_strides[later], 2 * most);
      target +=
          std::abs(region.byte_strides[later]) * static_cast<int64_t>(most);
    }
    if (search.Reaches(target - size + 1, target + size - 1)) return true;
  }
  return false;
}

// Counts a's elements up from its first byte, and b's down from its last.
bool Overlap(const Region& a, const Region& b) {
  if (a.end <= b.begin || b.end <= a.begin) return false;
  SumSearch search;
  for (const Region* region : {&a, &b}) {
    for (int d = 0; d < region->shape.rank(); ++d) {
      search.AddTerm(region->byte_strides[d], region->shape[d] - 1);
    }
  }
  const auto span = static_cast<int64_t>(b.end - a.begin);
  const auto sizes = static_cast<int64_t>(a.element_size + b.element_size);
  return search.Reaches(span - sizes + 1, span - 1);
}

}  // namespace

void CheckNoSelfOverlap(const char* name, const Region& region) {
  if (region.size > 1 && OverlapsItself(region)) {
    Refuse(name, " overlaps itself: it has shape ", region.shape,
           " and strides of ", region.byte_strides, " bytes");
  }
}

void CheckDisjoint(const char* name, const Region& output,
                   const char* other_name, const Region& other) {
  if (Overlap(output, other)) {
    Refuse(name, " at ", static_cast<void*>(output.data), " overlaps ",
           other_name, " at ", static_cast<void*>(other.data));
  }
}

void CheckDisjoint(const char* name, const Region& output,
                   const char* states_name, const StateWords& states) {
  if (states.count != 1) {
    CheckDisjoint(name, output, states_name, RegionOf(states));
    return;
  }
  for (uint64_t* word : {states.counter, states.counter_high(), states.key}) {
    const auto address = reinterpret_cast<uintptr_t>(word);
    if (address + 8 <= output.begin || address >= output.end) continue;
    CheckDisjoint(name, output, states_name,
                  RegionOf(states_name, {word, 1, {}}, kElementType<uint64_t>));
  }
}

}  // namespace philox::internal
