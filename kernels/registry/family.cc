// The schemas of one family of distributions.

#include <vector>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/registry/describe.h"
#include "philox/kernels/registry/this_family.h"

namespace philox::internal {
namespace {

template <typename... Ds>
std::vector<Schema> DescribeAll(TypeList<Ds...> /*list*/) {
  static_assert(((sizeof(Ds) <= Arguments::kMaxScalarsSize) && ...));
  return {DescribeDistribution<Ds>()...};
}

}  // namespace

template <>
std::vector<Schema> SchemasOf<ThisFamily>() {
  return DescribeAll(ThisFamily::Distributions{});
}

}  // namespace philox::internal
