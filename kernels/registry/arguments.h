// The arguments of a distribution or op that is chosen at run time.
//
//   philox::Arguments normal(philox::FindSchema("normal", DType::kFloat32));
//   normal.Set("scale", 0.02).Set("loc", philox::View<const float>(means));

#ifndef PHILOX_KERNELS_REGISTRY_ARGUMENTS_H_
#define PHILOX_KERNELS_REGISTRY_ARGUMENTS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "philox/kernels/dtype.h"
#include "philox/kernels/registry/schema.h"
#include "philox/kernels/view.h"
#include "philox/value_types.h"

namespace philox {

// Holds any 64-bit integer, and the one past the largest.
__extension__ using Int128 = __int128;

// It refers to the schema and to the arrays' memory, and owns neither.
class Arguments {
 public:
  static constexpr size_t kMaxScalarsSize = 64;

  // Starts with the defaults.
  explicit Arguments(const Schema& schema);
  // Takes every scalar from the schema's own struct. One that is larger than
  // kMaxScalarsSize is not copied, and must outlive this.
  Arguments(const Schema& schema, const void* scalars);

  // `value` is a number or a view. A number is converted to the argument's
  // type, and refused if that cannot hold it. Limits are checked by Run.
  template <typename T>
  Arguments& Set(size_t index, const T& value) {
    if constexpr (std::is_base_of_v<AnyView, T>) {
      SetArray(index, value);
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, Int128>) {
      SetInteger(index, value);
    } else {
      SetComplex(index, value);
    }
    given_ |= 1u << index;
    return *this;
  }
  template <typename T>
  Arguments& Set(std::string_view name, const T& value) {
    return Set(schema_->IndexOf(name), value);
  }

  const Schema& schema() const { return *schema_; }
  const void* scalars() const { return large_ != nullptr ? large_ : scalars_; }
  bool is_given(size_t index) const { return (given_ >> index & 1) != 0; }
  bool has_arrays() const { return is_array_ != 0; }
  // Null if the argument is no array. Its dtype is never kOther unless the
  // argument's is.
  const AnyView* array(size_t index) const {
    return (is_array_ >> index & 1) != 0 ? &arrays_[index] : nullptr;
  }

  // Refuses a scalar outside its limits, a broken constraint between scalars,
  // and a missing argument. It does not look into arrays.
  void Check() const;

  // The shape of the output, by the schema's rule. `states` is (n) for a batch.
  Shape OutputShape(const std::optional<Shape>& size = std::nullopt,
                    const Shape& states = {}) const;

  // The last extent of the output, if each draw is a vector.
  std::optional<uint64_t> EventSize() const;

  // The workspace that a call needs, for an output of this shape.
  size_t WorkspaceBytes(const Shape& out) const;

 private:
  void SetArray(size_t index, const AnyView& view);
  void SetInteger(size_t index, Int128 value);
  void SetComplex(size_t index, Complex<double> value);
  // For an argument that is an integer or a bool.
  void PutInteger(size_t index, Int128 value);
  // Where scalar `index` is kept. It is no array from now on.
  char* ScalarAt(size_t index);
  void CheckPresence() const;

  const Schema* schema_;
  const void* large_ = nullptr;
  unsigned given_ = 0;
  unsigned is_array_ = 0;
  bool closed_open_bound_ = false;
  alignas(16) char scalars_[kMaxScalarsSize];
  union {  // Left unconstructed: a small fill would spend its time on that.
    AnyView arrays_[kMaxArrays];
  };
};

// Argument `index` of a struct of scalars, as text that reads back exactly.
std::string FormatScalar(const Schema& schema, const void* scalars,
                         size_t index);

}  // namespace philox

#endif  // PHILOX_KERNELS_REGISTRY_ARGUMENTS_H_
