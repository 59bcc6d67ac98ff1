#include "tests/support/backend.h"
#include "tests/support/gpu.h"
#include "tests/toolchains/expected.h"
#include "tests/toolchains/user_code.h"

namespace philox::test {
namespace {

class UsersKernel : public GpuTest {};

void ExpectTheLibrarysBits(UserCode* code) {
  for (const Case& c : AllCases()) {
    const Expected expected(c);
    const DeviceArray<char> values(expected.values.size());
    const DeviceArray<char> sums(values.size());
    code(c.type_index(), c.arguments.scalars(), Expected::kState,
         Expected::kCount, values.data(), sums.data());
    EXPECT_TRUE(SameBytes(values.Read(), expected.values)) << c.label;
    EXPECT_TRUE(SameBytes(sums.Read(), expected.sums)) << c.label;
  }
}

TEST_F(UsersKernel, NvccDefault) { ExpectTheLibrarysBits(NvccDefault); }
TEST_F(UsersKernel, NvccFastMath) { ExpectTheLibrarysBits(NvccFastMath); }

}  // namespace
}  // namespace philox::test
