// A whole row op that is not in the registry, as docs/extending.md shows it. It
// has a further output and a workspace, to test the skeleton with.

#ifndef PHILOX_TESTS_FILL_RANDOM_ARGMAX_H_
#define PHILOX_TESTS_FILL_RANDOM_ARGMAX_H_

#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "philox/kernels/plan/row_layout.h"
#include "philox/kernels/registry/describe.h"
#include "philox/philox.h"
#include "tests/support/backend.h"

namespace philox::test {

// The place of a row's highest score, with ties broken at random.
template <typename Int>
struct RandomArgmaxArguments {
  static constexpr const char* kName = "random_argmax";
  static constexpr int kValuesPerBlock = 1;
  using Value = Int;

  float scores = 0;
  float best = 0;

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("scores", scores, Required(NoLimits{}));
    visit("best", best, Required(NoLimits{}));
  }
};
inline constexpr int kScores = 0;
inline constexpr int kBest = 1;

// The workspace counts the draws that were made.
using DrawCount = uint32_t;

inline const Schema& RandomArgmaxSchema() {
  static const auto& schemas =
      *new std::vector(internal::DescribeOp<RandomArgmaxArguments>(
          internal::TypeList<int32_t>{}, [](Schema& schema) {
            schema.arguments[kScores].form = Argument::Form::kRows;
            schema.arguments[kBest].form = Argument::Form::kOutput;
            schema.workspace_bytes = [](const Arguments&, const Shape&) {
              return sizeof(DrawCount);
            };
          }));
  return schemas[0];
}

struct Candidate {
  float score = -INFINITY;
  int32_t place = -1;
  uint64_t luck = 0;

  PHILOX_FORCE_INLINE static Candidate Better(Candidate a, Candidate b) {
    return (a.score != b.score ? a.score > b.score : a.luck > b.luck) ? a : b;
  }

  // The best of entries first, first + step, ... for the draw at `at`.
  PHILOX_FORCE_INLINE static Candidate Among(const internal::RowLayout& layout,
                                             const StateInput& state,
                                             const internal::RowPosition& at,
                                             uint32_t first, uint32_t step) {
    const State child = FoldIn(Skip(state.ForRow(at.entry), at.index), 0);
    const float* const scores = internal::AsPointer<float>(at.arrays[kScores]);
    Candidate best;
    for (uint32_t j = first; j < layout.row.size; j += step) {
      best =
          Better(best, {scores[j * layout.row.stride], static_cast<int32_t>(j),
                        ValueAt(Bits<uint64_t>{}, child, j)});
    }
    return best;
  }

  PHILOX_FORCE_INLINE void Store(const internal::RowPosition& at) const {
    *internal::AsPointer<int32_t>(at.out) = place;
    *internal::AsPointer<float>(at.arrays[kBest]) = score;
  }
};

// Checks `run`, which must return when its work is done, against plain loops.
void ExpectRandomArgmax(const Backend& memory,
                        const std::function<void(const Request&)>& run);

}  // namespace philox::test

#endif  // PHILOX_TESTS_FILL_RANDOM_ARGMAX_H_
