// From a distribution or op that is a C++ type to its schema and arguments.

#ifndef PHILOX_KERNELS_REGISTRY_TYPED_H_
#define PHILOX_KERNELS_REGISTRY_TYPED_H_

#include <cstdint>

#include "philox/distributions/all.h"
#include "philox/kernels/dtype.h"
#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/registry/describe.h"
#include "philox/kernels/registry/schema.h"
#include "philox/kernels/view.h"

namespace philox {
namespace internal {

// An op's struct has a kName, and SetArguments(Arguments&).
template <typename Op>
using CallsSetArguments =
    decltype(Instance<const Op>().SetArguments(Instance<Arguments>()));
template <typename D>
inline constexpr bool kIsOp = kCompiles<CallsSetArguments, D>;

// Normal<Half> for Normal<__half>, and so on.
template <typename D>
struct InOurTypes {
  using Type = D;
};
template <template <typename...> class Template, typename... Ts>
struct InOurTypes<Template<Ts...>> {
  using Type = Template<Canonical<Ts>...>;
};

// Whether the library has kernels for D. It finds them by name, so a program
// does not depend on where D stands in the lists.
template <typename D>
inline constexpr bool kIsRegistered =
    kIsOp<D> || Distributions::IndexOf<typename InOurTypes<D>::Type>() >= 0;

// An op that uses memory of the caller's has it as a member.
template <typename Op>
using NamesWorkspace = decltype(Instance<Op>().workspace.bytes);
template <typename D>
Workspace WorkspaceOf([[maybe_unused]] const D& op) {
  if constexpr (kCompiles<NamesWorkspace, D>) {
    return op.workspace;
  } else {
    return {};
  }
}

}  // namespace internal

// D is a distribution, your own included, or an op.
template <typename D>
const Schema& SchemaOf() {
  if constexpr (internal::kIsRegistered<D>) {
    static const Schema& found =
        FindSchema(D::kName, kDTypeOf<typename D::Value>);
    return found;
  } else {
    static const auto& own = *new Schema(internal::DescribeDistribution<D>());
    return own;
  }
}

template <typename D>
Arguments ArgumentsOf(const D& distribution) {
  if constexpr (internal::kIsOp<D>) {
    Arguments arguments(SchemaOf<D>());
    distribution.SetArguments(arguments);
    return arguments;
  } else {
    return {SchemaOf<D>(), &distribution};
  }
}

// What a stateful op on `elements` global elements adds to the counter.
template <template <typename...> class Op, typename... Ts,
          typename = internal::CallsSetArguments<Op<Ts...>>>
Uint128 BlocksFor(const Op<Ts...>& /*op*/, uint64_t elements) {
  return SchemaOf<Op<Ts...>>().cost.For(elements);
}

// The output of a fill from D.
template <typename D>
using OutputOf = View<Canonical<typename D::Value>>;

}  // namespace philox

#endif  // PHILOX_KERNELS_REGISTRY_TYPED_H_
