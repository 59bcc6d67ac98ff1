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

#include "philox/kernels/descriptor.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/view.h"

namespace philox {

// Entry i, if set, replaces parameter i.
using ParameterArrays = std::array<std::optional<AnyView>, kMaxParameters>;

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
    const auto& declared = Describe<D>().parameters;
    for (size_t i = 0; i < declared.size() && i < kMaxParameters; ++i) {
      if (declared[i].offset != offset) continue;
      PerElement result = *this;
      result.arrays_[i] = values;
      return result;
    }
    internal::Refuse(Describe<D>().name, ": the member at offset ", offset,
                     " is not among the first ", kMaxParameters,
                     " that Parameters() declares");
  }

  const D& scalars() const { return scalars_; }
  const ParameterArrays& arrays() const { return arrays_; }

 private:
  D scalars_;
  ParameterArrays arrays_;
};

// A distribution with its type erased. It refers to its parts, and owns none.
struct AnyDistribution {
  const Descriptor& type;
  const void* scalars;
  const ParameterArrays* arrays = nullptr;
};

namespace internal {

template <typename D>
AnyDistribution Erase(const D& distribution) {
  return {Describe<D>(), &distribution};
}
template <typename D>
AnyDistribution Erase(const PerElement<D>& distribution) {
  return {Describe<D>(), &distribution.scalars(), &distribution.arrays()};
}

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

// The output of a fill from D.
template <typename D>
using OutputOf = View<Canonical<typename D::Value>>;

}  // namespace philox

#endif  // PHILOX_KERNELS_PER_ELEMENT_H_
