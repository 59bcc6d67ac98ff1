#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CATEGORICAL_H_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CATEGORICAL_H_

#include <cstdint>
#include <variant>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/target.h"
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

inline constexpr uint64_t kMaxTableCategories = uint64_t{1} << 31;

// The memory that a table needs: about 10 bytes for each category.
size_t CategoricalTableBytes(uint64_t categories);

// One row of a Categorical, prepared so that a draw takes constant time. It
// gives the same draws, and may have up to kMaxTableCategories. cpu::BuildTable
// or cuda::BuildTable makes one in your memory, which it then only reads.
//
//   auto table = cuda::BuildTable(
//       Categorical<float>::FromWeights({d_weights, n}),
//       {d_memory, CategoricalTableBytes(n)}, stream);
//   cuda::Fill(table, state, {d_picks, m}, stream);
template <typename Int = int64_t>
struct CategoricalTable {
  static constexpr const char* kName = "categorical";
  using Value = Int;
  Workspace workspace;

  void SetArguments(Arguments& /*arguments*/) const {}
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_CATEGORICAL_H_
