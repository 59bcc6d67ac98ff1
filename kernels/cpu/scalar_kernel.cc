#include "philox/kernels/cpu/scalar_kernel.h"

#include "philox/distributions/all.h"

namespace philox::internal {
namespace {

template <typename... Ds>
const ScalarKernel& Find(int catalog_index, TypeList<Ds...> /*list*/) {
  static constexpr ScalarKernel kKernels[] = {kScalarKernel<Ds>...};
  return kKernels[catalog_index];
}

}  // namespace

const ScalarKernel& ListedScalarKernel(int catalog_index) {
  return Find(catalog_index, Distributions{});
}

}  // namespace philox::internal
