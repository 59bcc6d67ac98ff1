// Strided arrays in the caller's memory.
//
//   {x, n}                        n elements in a row
//   {x, {rows, cols}}             row-major
//   {x, {rows, cols}, {1, rows}}  any strides, in elements; negative ones too

#ifndef PHILOX_KERNELS_VIEW_H_
#define PHILOX_KERNELS_VIEW_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ostream>
#include <type_traits>

#include "philox/kernels/dtype.h"
#include "philox/kernels/refuse.h"
#include "philox/value_types.h"

namespace philox {

inline constexpr int kMaxRank = 8;

// Up to kMaxRank integers, one for each dimension.
template <typename Int>
class Dims {
 public:
  // NOLINTBEGIN(google-explicit-constructor): written as {rows, cols}.
  Dims() = default;

  template <typename... Ints,
            typename = std::enable_if_t<(std::is_integral_v<Ints> && ...)>>
  Dims(Ints... values)
      : values_{static_cast<Int>(values)...}, rank_(sizeof...(values)) {
    static_assert(sizeof...(values) <= kMaxRank, "At most 8 dimensions.");
  }

  template <typename Range,
            typename = std::enable_if_t<std::is_integral_v<std::decay_t<
                decltype(*std::begin(std::declval<const Range&>()))>>>>
  Dims(const Range& values)
      : Dims(std::begin(values), std::end(values) - std::begin(values),
             FromIterator{}) {}
  // NOLINTEND(google-explicit-constructor)

  template <typename From>
  static Dims FromArray(const From* values, size_t rank) {
    return Dims(values, rank, FromIterator{});
  }

  // These dimensions and one more, or one fewer, at the end.
  [[nodiscard]] Dims Append(Int value) const {
    Dims longer(values_.begin(), rank_, FromIterator{}, /*spare=*/1);
    longer.values_[longer.rank_++] = value;
    return longer;
  }
  [[nodiscard]] Dims DropLast() const { return FromArray(begin(), rank_ - 1); }

  int rank() const { return rank_; }
  Int& operator[](int d) { return values_[d]; }
  Int operator[](int d) const { return values_[d]; }
  const Int* begin() const { return values_.data(); }
  const Int* end() const { return values_.data() + rank_; }

  friend bool operator==(const Dims& a, const Dims& b) {
    return a.rank_ == b.rank_ && a.values_ == b.values_;
  }
  friend bool operator!=(const Dims& a, const Dims& b) { return !(a == b); }

  friend std::ostream& operator<<(std::ostream& out, const Dims& dims) {
    out << '(';
    for (int d = 0; d < dims.rank_; ++d) {
      if (d > 0) out << ", ";
      // Past 2^63, a size can only have been a negative number.
      if (static_cast<uint64_t>(dims[d]) > uint64_t{1} << 63) {
        out << static_cast<int64_t>(dims[d]);
      } else {
        out << dims[d];
      }
    }
    return out << ')';
  }

 private:
  struct FromIterator {};

  template <typename Iterator>
  Dims(Iterator values, size_t rank, FromIterator /*tag*/, size_t spare = 0) {
    if (rank + spare > kMaxRank) {
      Refuse("an array may have ", kMaxRank, " dimensions, not ", rank + spare);
    }
    for (; rank_ < static_cast<int>(rank); ++rank_) {
      values_[rank_] = static_cast<Int>(*values++);
    }
  }

  std::array<Int, kMaxRank> values_ = {};
  int rank_ = 0;
};

using Shape = Dims<uint64_t>;
using Strides = Dims<int64_t>;

inline constexpr uint64_t kMaxElements = uint64_t{1} << 63;

// The number of elements of `shape`. Refuses more than kMaxElements.
uint64_t CheckedSize(const char* name, const Shape& shape);

// A view whose element type is known only at run time.
struct AnyView {
  void* data = nullptr;  // The element whose coordinates are all 0.
  Shape shape;
  Strides strides;  // Empty means row-major.
  // kOther means the type that the call expects.
  DType dtype = DType::kOther;
};

template <typename T>
struct View : AnyView {
  template <typename U>
  static constexpr bool kAccepts =
      std::is_same_v<Canonical<std::remove_const_t<U>>,
                     std::remove_const_t<T>> &&
      (std::is_const_v<T> || !std::is_const_v<U>);

  template <typename U, typename = std::enable_if_t<kAccepts<U>>>
  View(U* elements, const Shape& extents, const Strides& steps = {})
      : AnyView{const_cast<std::remove_const_t<U>*>(elements), extents, steps,
                kDTypeOf<std::remove_const_t<T>>} {}

  // All of a contiguous container, such as a std::vector.
  template <typename Container,
            typename = std::enable_if_t<kAccepts<std::remove_pointer_t<
                decltype(std::data(std::declval<Container&>()))>>>>
  // NOLINTNEXTLINE(google-explicit-constructor)
  View(Container& container)
      : View(std::data(container), std::size(container)) {}
};

}  // namespace philox

#endif  // PHILOX_KERNELS_VIEW_H_
