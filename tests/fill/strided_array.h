// Random shapes and layouts.

#ifndef PHILOX_TESTS_FILL_STRIDED_ARRAY_H_
#define PHILOX_TESTS_FILL_STRIDED_ARRAY_H_

#include <algorithm>
#include <numeric>
#include <optional>
#include <random>
#include <vector>

#include "tests/support/backend.h"

namespace philox::test {

using Random = std::mt19937_64;
using Coordinates = std::vector<uint64_t>;

inline uint64_t Product(const Coordinates& shape) {
  return std::accumulate(shape.begin(), shape.end(), uint64_t{1},
                         std::multiplies<>());
}

// A few thousand elements at most; often with one long dimension.
inline Coordinates RandomShape(size_t rank, Random& random) {
  Coordinates shape(rank);
  for (uint64_t& extent : shape) extent = 1 + random() % (rank > 4 ? 3 : 6);
  if (rank != 0 && random() % 2 == 0) {
    const size_t d = random() % 2 == 0 ? rank - 1 : random() % rank;
    shape[d] *= 1 + random() % (1 + 20000 / Product(shape));
  }
  return shape;
}

// An array whose dimensions are shuffled, padded and reversed at random, inside
// a buffer of canaries.
class StridedArray {
 public:
  StridedArray(const Backend& backend, const Coordinates& shape,
               const ElementType& type, Random& random)
      : shape_(shape), strides_(shape.size()), size_(type.size) {
    std::vector<size_t> order(shape.size());
    std::iota(order.rbegin(), order.rend(), 0);
    if (random() % 3 == 0) std::shuffle(order.begin(), order.end(), random);
    int64_t span = random() % 6 == 0 ? 2 : 1;
    first_ = random() % 2 * (random() % 16) * type.alignment;
    for (const size_t d : order) {
      const bool reversed = random() % 8 == 0 && shape[d] != 0;
      strides_[d] = reversed ? -span : span;
      if (reversed) first_ += span * (shape[d] - 1) * size_;
      span = span * std::max<int64_t>(shape[d], 1) + (random() % 4 == 0);
    }
    buffer_.emplace(backend, (span + 32) * size_);
  }

  AnyView view() const { return {buffer_->data() + first_, shape_, strides_}; }

  // `value(coordinates, row-major index, address)` writes an element.
  template <typename Value>
  void Set(const Value& value) const {
    Write(value, buffer_->data());
  }
  template <typename Value>
  testing::AssertionResult Holds(const Value& value) const {
    std::vector<char> expected(buffer_->size(), Buffer<char>::kCanary);
    Write(value, expected.data());
    return SameBytes(*buffer_, expected)
           << "; shape " << Shape(shape_) << ", strides " << Strides(strides_);
  }

 private:
  template <typename Value>
  void Write(const Value& value, char* buffer) const {
    Coordinates at(shape_.size());
    for (uint64_t i = 0; i < Product(shape_); ++i) {
      uint64_t offset = first_;
      uint64_t rest = i;
      for (size_t d = at.size(); d-- > 0; rest /= shape_[d]) {
        at[d] = rest % shape_[d];
        offset += at[d] * strides_[d] * size_;
      }
      value(at, i, buffer + offset);
    }
  }

  Coordinates shape_;
  std::vector<int64_t> strides_;
  size_t size_;
  uint64_t first_;
  std::optional<Buffer<char>> buffer_;
};

}  // namespace philox::test

#endif  // PHILOX_TESTS_FILL_STRIDED_ARRAY_H_
