// Compares an op with what each of its elements should be, in any layout.

#ifndef PHILOX_TESTS_FILL_OP_TEST_H_
#define PHILOX_TESTS_FILL_OP_TEST_H_

#include <cstring>

#include "tests/fill/strided_array.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"

namespace philox::test {

template <typename T>
void Put(const T& value, void* address) {
  std::memcpy(address, &value, sizeof(T));
}

template <typename T>
View<const T> Typed(const AnyView& view) {
  return {static_cast<const T*>(view.data), view.shape, view.strides};
}

class OpTest : public BackendTest {
 protected:
  // Runs `op` as rows [skipped, ...) of a larger array, with a random layout.
  // `expected(state, local index, global index)` gives each element.
  template <typename Op, typename Expected>
  testing::AssertionResult Holds(const Op& op, const Coordinates& shape,
                                 uint64_t skipped, const Expected& expected) {
    const State start = RandomState(random_);
    const auto state = Copy<State>({start});
    const StridedArray out(backend(), shape, kElementType<typename Op::Value>,
                           random_);
    Coordinates global = shape;
    Coordinates origin(shape.size(), 0);
    global[0] += skipped;
    origin[0] = skipped;
    backend().Fill(op, Advancing(state), out.view(), Window{global, origin},
                   OnInvalid::kMark);
    if (state[0] != Skip(start, BlocksFor(op, Product(global)))) {
      return testing::AssertionFailure() << "the state ends on " << state[0];
    }
    const uint64_t first = Product(global) - Product(shape);
    return out.Holds([&](const auto& /*at*/, uint64_t i, void* address) {
      Put<typename Op::Value>(expected(start, i, first + i), address);
    });
  }

  Random& random() { return random_; }

 private:
  Random random_{90};
};

}  // namespace philox::test

#endif  // PHILOX_TESTS_FILL_OP_TEST_H_
