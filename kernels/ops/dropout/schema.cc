#include "philox/kernels/ops/dropout/schema.h"

#include <vector>

#include "philox/internal/modules.h"

namespace philox::internal {

template <>
std::vector<Schema> SchemasOf<DropoutOp>() {
  return DescribeOp<DropoutArguments>(RealTypes{}, [](Schema& schema) {
    schema.arguments[0].form = Argument::Form::kArray;
    schema.arguments[1].form = Argument::Form::kScalar;
    schema.dtype_argument = 0;
    schema.shape.takes_size = false;
  });
}

}  // namespace philox::internal
