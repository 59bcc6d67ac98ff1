#include <vector>

#include "tests/support/backend.h"
#include "tests/toolchains/expected.h"
#include "tests/toolchains/user_code.h"

namespace philox::test {
namespace {

void ExpectTheLibrarysBits(UserCode* code) {
  for (const Case& c : AllCases()) {
    const Expected expected(c);
    std::vector<char> values(expected.values.size());
    std::vector<char> sums(values.size());
    code(c.type_index(), c.arguments.scalars(), Expected::kState,
         Expected::kCount, values.data(), sums.data());
    EXPECT_TRUE(SameBytes(values, expected.values)) << c.label;
    EXPECT_TRUE(SameBytes(sums, expected.sums)) << c.label;
  }
}

TEST(UsersFile, GccDefault) { ExpectTheLibrarysBits(GccDefault); }
TEST(UsersFile, GccNative) { ExpectTheLibrarysBits(GccNative); }
TEST(UsersFile, GccNoExceptions) { ExpectTheLibrarysBits(GccNoExceptions); }
TEST(UsersFile, ClangDefault) { ExpectTheLibrarysBits(ClangDefault); }
TEST(UsersFile, ClangNative) { ExpectTheLibrarysBits(ClangNative); }
TEST(UsersFile, ClangHiddenFastMath) {
  ExpectTheLibrarysBits(ClangHiddenFastMath);
}

}  // namespace
}  // namespace philox::test
