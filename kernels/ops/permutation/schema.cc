#include "philox/kernels/ops/permutation/schema.h"

#include <cstdint>
#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/registry/describe.h"

namespace philox::internal {

namespace {

template <typename Int>
struct PermutationArguments {
  static constexpr const char* kName = "permutation";
  static constexpr const char* kDoc =
      "The numbers below `n` in a random order. A smaller size gives the first "
      "few, which is a sample without replacement.";
  static constexpr const char* kMethod =
      "unranking to n = 20, then a Feistel network";
  static constexpr const char* kAccuracy = "uniform to 20, then pseudorandom";
  static constexpr int kValuesPerBlock = kPositionsPerBlock;
  using Value = Int;

  uint64_t n = 0;

  template <typename Visit>
  void Parameters(Visit& visit) {
    using Counts = Limits<uint64_t>;
    visit("n", n,
          Required(
              sizeof(Int) == 8 ? Counts{0, uint64_t{1} << 63, "from 0 to 2^63"}
              : kIsSame<Int, int32_t>
                  ? Counts{0, uint64_t{1} << 31, "from 0 to 2^31 for int32"}
                  : Counts{0, uint64_t{1} << 32, "from 0 to 2^32 for uint32"}));
  }
};

uint64_t CountOf(const Arguments& arguments) {
  return FromBytes<PermutationArguments<int64_t>>(arguments.scalars()).n;
}

}  // namespace

template <>
std::vector<Schema> SchemasOf<PermutationOp>() {
  return DescribeOp<PermutationArguments>(
      PermutationTypes{}, [](Schema& schema) {
        schema.arguments[0].form = Argument::Form::kScalar;
        schema.cost.is_one_block = true;
        schema.shape.default_size = [](const Arguments& arguments,
                                       const Shape& states) {
          return states.Append(CountOf(arguments));
        };
      });
}

PermutationPlan PlanPermutation(const Request& request) {
  const uint64_t n = CountOf(request.arguments);
  const PermutationPlan plan = {PlanFill(request), Shuffle::For(n)};
  if (plan.global_size > n) {
    Refuse("permutation: cannot take ", plan.global_size,
           " positions of n = ", n);
  }
  return plan;
}

}  // namespace philox::internal
