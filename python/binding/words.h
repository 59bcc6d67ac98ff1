// A state as the list of three integers that Python sees.

#ifndef PHILOX_PYTHON_BINDING_WORDS_H_
#define PHILOX_PYTHON_BINDING_WORDS_H_

#include <nanobind/stl/array.h>

#include <array>
#include <cstdint>

#include "philox/state.h"

namespace philox::python {

using Words = std::array<uint64_t, 3>;

inline Words ToWords(const State& state) {
  Words words;
  Store(state, words.data());
  return words;
}

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_WORDS_H_
