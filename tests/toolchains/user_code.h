// A user's file, compiled once for each of these names with other flags.

#ifndef PHILOX_TESTS_TOOLCHAINS_USER_CODE_H_
#define PHILOX_TESTS_TOOLCHAINS_USER_CODE_H_

#include <cstdint>

#include "philox/state.h"

namespace philox::test {

// Writes elements [0, count) of a listed distribution to `values`. If they are
// float or double, it also writes each plus one to `sums`: that addition is the
// user's own, which a compiler would like to fuse with a product of ours.
using UserCode = void(int type_index, const void* distribution,
                      const State& state, uint32_t count, void* values,
                      void* sums);

UserCode ClangDefault, ClangHiddenFastMath, ClangNative, GccDefault, GccNative,
    GccNoExceptions, NvccDefault, NvccFastMath;

}  // namespace philox::test

#endif  // PHILOX_TESTS_TOOLCHAINS_USER_CODE_H_
