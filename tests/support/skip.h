// How a test that needs a GPU goes without one.

#ifndef PHILOX_TESTS_SUPPORT_SKIP_H_
#define PHILOX_TESTS_SUPPORT_SKIP_H_

#include <cstdlib>
#include <string>

#include "gtest/gtest.h"

namespace philox::test {

// The message for GTEST_SKIP. If PHILOX_REQUIRE_GPU is set, the test fails.
inline std::string SkipWithoutGpu(const std::string& why) {
  if (std::getenv("PHILOX_REQUIRE_GPU") != nullptr) {
    ADD_FAILURE() << "PHILOX_REQUIRE_GPU is set, but " << why;
  }
  return "skipped: " + why;
}

}  // namespace philox::test

#endif  // PHILOX_TESTS_SUPPORT_SKIP_H_
