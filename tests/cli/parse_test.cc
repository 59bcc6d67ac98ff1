#include "cli/parse.h"

#include <random>
#include <string>

#include "tests/support/backend.h"

namespace philox::cli {
namespace {

using testing::ElementsAre;

// The parameter as the library prints it, after it was parsed from `text`.
std::string Parsed(const char* name, DType dtype, const char* parameter,
                   const std::string& text) {
  const RuntimeDistribution distribution =
      ParseDistribution(FindInCatalog(name, dtype), {{parameter, text}});
  return FormatParameter(distribution.type(), distribution.Erase().scalars,
                         distribution.IndexOf(parameter));
}

TEST(Parse, CountsAsPeopleTypeThem) {
  for (const char* text :
       {"1500", " 1500\r\n", "+1500", "1_500", "0x5DC", "1.5e3", "15E+2",
        "1500.0", "2^10 + 476", "2**11-548", "\u00a01500"}) {
    EXPECT_EQ(ParseCount("--n", text), 1500u) << text;
  }
  EXPECT_EQ(ParseCount("--n", "1.8446744073709551615e19"), UINT64_MAX);
  EXPECT_EQ(ParseCount("--n", "2^64 - 1"), UINT64_MAX);
}

TEST(Parse, CountsLoseNoDigit) {
  std::mt19937_64 random(50);
  for (int i = 0; i < 200; ++i) {
    const uint64_t n = random() >> i % 64;
    EXPECT_EQ(ParseCount("--n", std::to_string(n)), n);
  }
}

TEST(Parse, RefusesWhatIsNoCount) {
  for (const char* text : {"", "-1", "1.5", "1,500", "1e-3", "12abc", "0x",
                           "18446744073709551616", "1e20", "2^64", "10^99",
                           "2^", "-", "0x100000000000000000000000000000001"}) {
    EXPECT_REFUSED(ParseCount("--n", text), "--n must be a whole number");
  }
  EXPECT_REFUSED(ParseCount("--n", std::string(100000, '1')), "longer than");
}

TEST(Parse, Shapes) {
  for (const char* text : {"30,4", "(30, 4)", "[30, 4]", "30x4", "30 \u00d7 4",
                           "30 4", "3e1,4,", "30x2^2", "(30, 2**2)"}) {
    EXPECT_THAT(ParseShape("--shape", text), ElementsAre(30, 4)) << text;
  }
  EXPECT_THAT(ParseShape("--shape", "(0,)"), ElementsAre(0));
  EXPECT_THAT(ParseShape("--shape", "()"), ElementsAre());
  for (const char* text : {"", "1,000", "3,,4", "-3", "(3", "2.5"}) {
    EXPECT_REFUSED(ParseShape("--shape", text), "--shape must be");
  }
}

TEST(Parse, ListsAsPeoplePasteThem) {
  for (const char* text :
       {"1,-2.5,3e2", "[1, -2.5, 300]", "(1, -2.5, 300,)", "[ 1.  -2.5 300. ]",
        "1; \u22122.5; 300", "1\t-2.5\r\n300\r\n"}) {
    EXPECT_THAT(ParseNumbers("--x", text), ElementsAre(1, -2.5, 300)) << text;
  }
  for (const char* text :
       {"", "[]", "1,,2", "0,5; 1,5", "0,5 1,5", "1,000", "[1, 2", "a,b"}) {
    EXPECT_REFUSED(ParseNumbers("--x", text), "^--x ");
  }
}

TEST(Parse, DTypes) {
  EXPECT_EQ(ParseDType("--dtype", " BFloat16 "), DType::kBFloat16);
  EXPECT_REFUSED(ParseDType("--dtype", "real"), "--dtype .* 'real'");
}

TEST(Parse, ParametersInTheirOwnType) {
  EXPECT_EQ(Parsed("normal", DType::kFloat32, "loc", "\u22121E-3"), "-0.001");
  EXPECT_EQ(Parsed("normal", DType::kFloat64, "loc", "+.5"), "0.5");
  EXPECT_EQ(Parsed("binomial", DType::kInt64, "n", "2^53"), "9007199254740992");
  EXPECT_EQ(Parsed("normal", DType::kComplex64, "loc", "(1 - 2e-1j)"),
            "1-0.2j");
  EXPECT_EQ(Parsed("normal", DType::kComplex64, "loc", "3i"), "0+3j");
  EXPECT_EQ(Parsed("tensorflow_uniform_int", DType::kInt32, "minval", "-2e9"),
            "-2000000000");
  EXPECT_REFUSED(
      Parsed("tensorflow_uniform_int", DType::kInt32, "minval", "3e9"),
      "--minval .* to 2147483647");
  for (const char* text : {"0,5", "1e39", "+-1", "1j"}) {
    EXPECT_REFUSED(Parsed("normal", DType::kFloat32, "loc", text),
                   "--loc must be a number");
  }
}

}  // namespace
}  // namespace philox::cli
