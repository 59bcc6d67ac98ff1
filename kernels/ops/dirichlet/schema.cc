#include "philox/kernels/ops/dirichlet/schema.h"

#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/registry/describe.h"

namespace philox::internal {

template <>
std::vector<Schema> SchemasOf<DirichletOp>() {
  return DescribeOp<DirichletArguments>(FloatTypes{}, [](Schema& schema) {
    schema.arguments[0].form = Argument::Form::kRows;
    schema.arguments[0].presence = Presence::kRequired;
    schema.shape.event_size = EventSizeOfRows<0>;
  });
}

}  // namespace philox::internal
