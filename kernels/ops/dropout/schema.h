#ifndef PHILOX_KERNELS_OPS_DROPOUT_SCHEMA_H_
#define PHILOX_KERNELS_OPS_DROPOUT_SCHEMA_H_

#include "philox/internal/type_list.h"
#include "philox/kernels/registry/describe.h"
#include "philox/ops/dropout.h"

namespace philox::internal {

template <typename T>
struct DropoutArguments {
  static constexpr const char* kName = "dropout";
  static constexpr const char* kDoc =
      "0 where `bernoulli(state, p)` is true, and x / (1 - p) elsewhere. `out` "
      "may be `x`. It records no gradient; `philox.torch.dropout` does.";
  static constexpr const char* kMethod = "`Bernoulli{p}` drops";
  static constexpr const char* kAccuracy =
      "exact mask; rounded scale and product";
  static constexpr int kValuesPerBlock = philox::kValuesPerBlock<Bernoulli>;
  using Value = T;

  T x = {};
  double p = 0.5;

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("x", x, Required(NoLimits()));
    visit("p", p, Probability());
  }
};

// Calls `visit` with the request's map.
template <typename Visit>
void VisitDropout(const Request& request, const Visit& visit) {
  VisitPlace(RealTypes{}, request, [&](auto type) {
    using T = typename decltype(type)::Type;
    visit(DropoutMap<T>::For(
        FromBytes<DropoutArguments<T>>(request.arguments.scalars()).p));
  });
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_DROPOUT_SCHEMA_H_
