#include "philox/kernels/ops/stochastic_round/schema.h"

#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/registry/describe.h"

namespace philox::internal {

template <>
std::vector<Schema> SchemasOf<StochasticRoundOp>() {
  return DescribeOp<StochasticRoundArguments>(
      Float16Types{}, [](Schema& schema) {
        schema.arguments[0].form = Argument::Form::kArray;
        schema.shape.takes_size = false;
      });
}

}  // namespace philox::internal
