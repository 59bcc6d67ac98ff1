#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CATEGORICAL_H_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CATEGORICAL_H_

#include <cstdint>
#include <variant>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/view.h"
#include "philox/ops/categorical.h"  // IWYU pragma: export

namespace philox {

// Each element is the number of a category. The last dimension of the rows
// lists up to kMaxCategories of them, and the others broadcast to the output:
// logits of shape (b, 1, v) give an output of shape (b, s) s draws from each
// row. A row that is not valid is a bad entry; see
// philox/ops/categorical.h. T is any real float type, and Int is int32_t or
// int64_t. Four draws cost one block.
template <typename T, typename Int = int64_t>
class Categorical {
 public:
  static constexpr const char* kName = "categorical";
  using Value = Int;
  using Rows = View<const Canonical<T>>;

  // softmax(logits / temperature). Temperature 0 draws among the largest.
  static Categorical FromLogits(const Rows& logits, RealOf<T> temperature = 1) {
    return {"logits", logits, temperature};
  }
  static Categorical FromLogits(const Rows& logits,
                                const View<const RealOf<T>>& temperatures) {
    return {"logits", logits, temperatures};
  }
  static Categorical FromWeights(const Rows& weights) {
    return {"weights", weights, RealOf<T>{1}};
  }

  void SetArguments(Arguments& arguments) const {
    arguments.Set(rows_name_, rows_);
    std::visit([&](const auto& given) { arguments.Set("temperature", given); },
               temperature_);
  }

 private:
  using Temperature = std::variant<RealOf<T>, AnyView>;

  Categorical(const char* rows_name, const Rows& rows,
              const Temperature& temperature)
      : rows_name_(rows_name), rows_(rows), temperature_(temperature) {}

  const char* rows_name_;
  Rows rows_;
  Temperature temperature_;
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_CATEGORICAL_H_
