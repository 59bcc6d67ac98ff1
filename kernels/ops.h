// Ops that are more than one value for each element. Each goes wherever a
// distribution does in the CPU and CUDA fills, so all have windows, index
// lists, batches and stateless forms.
//
//   cpu::Fill(philox::Permutation{n}, state, {order, m}, Window{n, first});
//   cpu::Fill(philox::Dirichlet<float>{alpha}, state, {x, {rows, k}});
//   cuda::FillBatch(philox::Categorical<float>::FromLogits({d_logits, {b, v}}),
//                   states, {d_tokens, b}, stream);
//
// Input arrays live on the output's device, and broadcast by NumPy's rules.

#ifndef PHILOX_KERNELS_OPS_H_
#define PHILOX_KERNELS_OPS_H_

#include <cstdint>
#include <type_traits>
#include <variant>

#include "philox/distributions/bernoulli.h"
#include "philox/distributions/bits.h"
#include "philox/distributions/gamma.h"
#include "philox/distributions/integers.h"
#include "philox/draw.h"
#include "philox/kernels/dtype.h"
#include "philox/kernels/view.h"

namespace philox {

// The same ops with their types chosen at run time. `dtype` is the output's.
struct AnyPermutation {
  DType dtype;
  uint64_t n;
};
struct AnyDirichlet {
  DType dtype;
  AnyView alpha;
};
struct AnyCategorical {
  DType dtype;
  DType rows_dtype;
  AnyView rows;
  bool logits;
  double temperature = 1;
  // An array in its place, of float64 if the rows are, and else of float32.
  bool has_temperatures = false;
  AnyView temperatures = {};
};
struct AnyMap {
  enum class Kind { kDropout, kStochasticRound };
  DType dtype;
  Kind kind;
  AnyView in;
  double p = 0;
};

using AnyOp =
    std::variant<AnyPermutation, AnyDirichlet, AnyCategorical, AnyMap>;

// Global element i is PermutationAt(n, state, i), so an output of m < n
// elements is a sample without replacement. Int has 32 or 64 bits. It costs
// one block, however many positions are read.
template <typename Int = int64_t>
struct Permutation {
  using Value = Int;
  uint64_t n;

  AnyPermutation Erase() const { return {kDTypeOf<Int>, n}; }
};
Permutation(uint64_t)->Permutation<>;

// Each row along the output's last dimension is a Dirichlet draw, so a window
// must hold whole rows. T is float or double. It costs what a Gamma<T> fill of
// the same size does.
template <typename T>
struct Dirichlet {
  using Value = T;
  View<const T> alpha;

  AnyDirichlet Erase() const { return {kDTypeOf<T>, alpha}; }
};

// Each element is the number of a category. The last dimension of the rows
// lists up to kMaxCategories of them, and the others broadcast to the output:
// logits of shape (b, 1, v) give an output of shape (b, s) s draws from each
// row. A row that is not valid is a bad entry; see
// philox/ops/categorical.h. T is any real float type, and Int is int32_t or
// int64_t. Four draws cost one block.
template <typename T, typename Int = int64_t>
class Categorical {
 public:
  using Value = Int;
  using Rows = View<const Canonical<T>>;

  // softmax(logits / temperature). Temperature 0 draws among the largest.
  static Categorical FromLogits(const Rows& logits, RealOf<T> temperature = 1) {
    return Categorical({kDTypeOf<Int>, kDTypeOf<T>, logits, true, temperature});
  }
  static Categorical FromLogits(const Rows& logits,
                                const View<const RealOf<T>>& temperatures) {
    return Categorical(
        {kDTypeOf<Int>, kDTypeOf<T>, logits, true, 1, true, temperatures});
  }
  static Categorical FromWeights(const Rows& weights) {
    return Categorical({kDTypeOf<Int>, kDTypeOf<T>, weights, false});
  }

  const AnyCategorical& Erase() const { return erased_; }

 private:
  explicit Categorical(const AnyCategorical& erased) : erased_(erased) {}

  AnyCategorical erased_;
};

// DropoutAt of each element of `in`, which may be the output itself. No mask is
// stored: Reserve a snapshot, then FillAt from it in the forward pass and, with
// the gradient as `in`, in the backward pass. Eight elements cost one block.
template <typename T>
struct Dropout {
  using Value = T;
  View<const Canonical<T>> in;
  double p;

  AnyMap Erase() const { return {kDTypeOf<T>, AnyMap::Kind::kDropout, in, p}; }
};

// StochasticRoundAt of each element of `in`. H is a float16 or a bfloat16. Four
// elements cost one block.
template <typename H>
struct StochasticRound {
  using Value = H;
  View<const float> in;

  AnyMap Erase() const {
    return {kDTypeOf<H>, AnyMap::Kind::kStochasticRound, in};
  }
};

template <typename Int>
constexpr Uint128 BlocksFor(const Permutation<Int>& /*op*/,
                            uint64_t /*elements*/) {
  return 1;
}
template <typename T>
constexpr Uint128 BlocksFor(const Dirichlet<T>& /*op*/, uint64_t elements) {
  return BlocksFor(Gamma<T>{}, elements);
}
template <typename T, typename Int>
constexpr Uint128 BlocksFor(const Categorical<T, Int>& /*op*/,
                            uint64_t elements) {
  return BlocksFor(Integers<uint64_t>{}, elements);
}
template <typename T>
constexpr Uint128 BlocksFor(const Dropout<T>& /*op*/, uint64_t elements) {
  return BlocksFor(Bernoulli{}, elements);
}
template <typename H>
constexpr Uint128 BlocksFor(const StochasticRound<H>& /*op*/,
                            uint64_t elements) {
  return BlocksFor(Bits<uint32_t>{}, elements);
}

namespace internal {

template <typename D, typename = void>
inline constexpr bool kIsOp = false;
template <typename D>
inline constexpr bool
    kIsOp<D, std::void_t<decltype(std::declval<const D&>().Erase().dtype)>> =
        true;

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_H_
