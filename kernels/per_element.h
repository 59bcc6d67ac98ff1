// Parameters that differ from element to element.
//
//   using Normal = philox::Normal<float>;
//   auto noisy = philox::PerElement(Normal{0.0f, 0.1f})
//                    .With(&Normal::loc, {means, {rows, 1}});
//   philox::cpu::Fill(noisy, state, {x, {rows, cols}});
//
// Arrays broadcast to the output's shape by NumPy's rules, and live on the
// output's device. An array of equal values gives what the scalar gives. An
// entry that is not valid is an error; see philox/kernels/on_invalid.h.

#ifndef PHILOX_KERNELS_PER_ELEMENT_H_
#define PHILOX_KERNELS_PER_ELEMENT_H_

#include <array>
#include <cstddef>
#include <optional>

#include "philox/kernels/refuse.h"
#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/registry/typed.h"
#include "philox/kernels/view.h"

namespace philox {

template <typename D>
class PerElement {
 public:
  using Value = typename D::Value;

  explicit PerElement(const D& scalars) : scalars_(scalars) {}

  template <typename P>
  [[nodiscard]] PerElement With(P D::*parameter,
                                const View<const Canonical<P>>& values) const {
    const size_t offset =
        reinterpret_cast<const char*>(&(scalars_.*parameter)) -
        reinterpret_cast<const char*>(&scalars_);
    const auto& declared = SchemaOf<D>().arguments;
    for (size_t i = 0; i < declared.size() && i < kMaxParameters; ++i) {
      if (declared[i].offset != offset) continue;
      PerElement result = *this;
      result.arrays_[i] = values;
      return result;
    }
    Refuse(SchemaOf<D>().name, ": the member at offset ", offset,
           " is not among the first ", kMaxParameters,
           " that Parameters() declares");
  }

  Arguments ToArguments() const {
    Arguments arguments = ArgumentsOf(scalars_);
    for (size_t i = 0; i < kMaxParameters; ++i) {
      if (const auto& array = arrays_[i]) arguments.Set(i, *array);
    }
    return arguments;
  }

 private:
  D scalars_;
  std::array<std::optional<AnyView>, kMaxParameters> arrays_;
};

template <typename D>
Arguments ArgumentsOf(const PerElement<D>& distribution) {
  return distribution.ToArguments();
}

namespace internal {

// The distribution inside a PerElement, or else D itself.
template <typename D>
struct Scalars {
  using Type = D;
};
template <typename D>
struct Scalars<PerElement<D>> {
  using Type = D;
};
template <typename D>
using ScalarsOf = typename Scalars<D>::Type;

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_KERNELS_PER_ELEMENT_H_
