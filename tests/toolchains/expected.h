// What user_code.cc must write, from the library's own fill.

#ifndef PHILOX_TESTS_TOOLCHAINS_EXPECTED_H_
#define PHILOX_TESTS_TOOLCHAINS_EXPECTED_H_

#include <cstdint>
#include <type_traits>
#include <vector>

#include "philox/kernels/run.h"
#include "tests/support/cases.h"

namespace philox::test {

struct Expected {
  static constexpr uint32_t kCount = 20000;
  static constexpr State kState = State::FromSeed(80);

  explicit Expected(const Case& c)
      : values(kCount * c.value_size()), sums(values.size()) {
    Run(c.arguments, StateInput::Of(kState), {values.data(), kCount, {}},
        CpuTarget());
    VisitDType(c.schema().value.dtype, [&](auto zero) {
      using T = decltype(zero);
      if constexpr (std::is_floating_point_v<T>) {
        for (uint32_t i = 0; i < kCount; ++i) {
          reinterpret_cast<T*>(sums.data())[i] =
              reinterpret_cast<T*>(values.data())[i] + 1;
        }
      }
    });
  }

  std::vector<char> values;
  std::vector<char> sums;
};

}  // namespace philox::test

#endif  // PHILOX_TESTS_TOOLCHAINS_EXPECTED_H_
