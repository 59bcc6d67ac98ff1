// A distribution of the catalog or an op, with its arguments, made from text.

#ifndef PHILOX_CLI_RECIPE_H_
#define PHILOX_CLI_RECIPE_H_

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "cli/parse.h"
#include "philox/kernels/ops.h"
#include "philox/kernels/runtime_distribution.h"

namespace philox::cli {

struct Recipe {
  std::variant<RuntimeDistribution, AnyPermutation, AnyDirichlet,
               AnyCategorical, AnyMap>
      op;
  ElementType value;
  // The op's input array, which is one row that every output shares.
  std::vector<char> input = {};
  // How many values must be made together.
  uint64_t row_size = 1;

  // Calls `fill` with the op as a back end takes it. `input_copy` holds `input`
  // where that back end can read it.
  template <typename Fill>
  void Visit(const void* input_copy, const Fill& fill) const {
    void* const data = const_cast<void*>(input_copy);
    std::visit(
        [&](auto any) {
          using Any = decltype(any);
          if constexpr (std::is_same_v<Any, AnyDirichlet>) {
            any.alpha.data = data;
          }
          if constexpr (std::is_same_v<Any, AnyCategorical>) {
            any.rows.data = data;
          }
          if constexpr (std::is_same_v<Any, AnyMap>) any.in.data = data;
          if constexpr (std::is_same_v<Any, RuntimeDistribution>) {
            fill(any.Erase());
          } else {
            fill(any);
          }
        },
        op);
  }
};

// `name` is in the catalog, or is one of these ops:
//
//   permutation       n
//   dirichlet         alpha
//   categorical       weights, or logits and temperature; rows, their dtype
//   dropout           x, p
//   stochastic_round  x
//
// alpha, weights, logits and x are lists, which `repeat` makes that many times
// as long. Values are not checked against their limits here.
Recipe MakeRecipe(std::string_view name, DType dtype, const Settings& settings);

}  // namespace philox::cli

#endif  // PHILOX_CLI_RECIPE_H_
