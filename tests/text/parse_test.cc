#include "text/parse.h"

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/backend.h"

namespace philox::text {
namespace {

using testing::ElementsAre;

// The parameter as the library prints it, after it was parsed from `text`.
std::string Parsed(const char* name, DType dtype, const char* parameter,
                   const std::string& text) {
  Arguments arguments(FindSchema(name, dtype));
  const size_t index = arguments.schema().IndexOf(parameter);
  ParseScalar(text, index, arguments);
  return FormatScalar(arguments.schema(), arguments.scalars(), index);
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

TEST(Parse, RefusesAPointThatMayGroupThousands) {
  EXPECT_REFUSED(ParseCount("--n", "10.000"),
                 "--n '10.000' is ambiguous.* write 10000");
  for (const char* text : {"1.000", "+100.000", " 1.500 ", "1.000.000"}) {
    EXPECT_REFUSED(ParseCount("--n", text), "is ambiguous");
    EXPECT_REFUSED(ParseSeed("--seed", text), "is ambiguous");
  }
  EXPECT_REFUSED(Parsed("integers", DType::kInt32, "low", "-5.000"),
                 "is ambiguous.* write -5000");
  EXPECT_REFUSED(ParseShape("--shape", "3,10.000"), "is ambiguous");
  for (const char* text : {"1000.0", "1000.00", "1000.000", "1.000e3"}) {
    EXPECT_EQ(ParseCount("--n", text), 1000u) << text;
    EXPECT_THAT(ParseShape("--shape", text), ElementsAre(1000)) << text;
  }
  EXPECT_EQ(ParseCount("--n", "0.000"), 0u);
  EXPECT_EQ(ParseCount("--n", "2.5e6"), 2'500'000u);
  EXPECT_EQ(Parsed("normal", DType::kFloat64, "scale", "1.000"), "1");
}

TEST(Parse, RefusesAListWhoseSeparatorsMayBeInsideNumbers) {
  for (const char* text :
       {"1,5, 2,5", "[0,5, 1, 2]", "1,5 ,2,5", "-1,5e-3,\n2", "1,234.5, 2",
        "1.234,5, 2", "1 500\t2 500", "1 200.5\r\n3", "1\u202f500 2\u202f500",
        "0,5; 1,5", "0,5 1,5"}) {
    EXPECT_REFUSED(ParseNumbers("--x", text), "^--x .* is ambiguous");
  }
  using List = std::vector<double>;
  const std::pair<const char*, List> clear[] = {
      {"1,5", {1, 5}},
      {"1,5, ", {1, 5}},
      {"1, 5,  2", {1, 5, 2}},
      {"0.5,1.5, 2.5", {0.5, 1.5, 2.5}},
      {"1,-5, 2", {1, -5, 2}},
      {"1,2,3,\n4,5", {1, 2, 3, 4, 5}},
      {"[100 200  30]", {100, 200, 30}},
      {"1.000, 2.500", {1, 2.5}},
  };
  for (const auto& [text, numbers] : clear) {
    EXPECT_EQ(ParseNumbers("--x", text), numbers) << text;
  }
}

TEST(Parse, DropsNoEmptyCellFromAList) {
  for (const char* text : {"1\t\t2", "1\n\n2", "1\r\n\r\n2\r\n"}) {
    EXPECT_REFUSED(ParseNumbers("--x", text), "may be an empty cell");
  }
  for (const char* text : {"\n\n1\n2\n\n", "1\n\t\t2", "1,\n\n2"}) {
    EXPECT_THAT(ParseNumbers("--x", text), ElementsAre(1, 2)) << text;
  }
}

TEST(Parse, RefusesAShapeWhoseSeparatorsMayBeInsideSizes) {
  for (const char* text : {"1,200x800", "(1,200, 800)", "1 200 x 800",
                           "1 200, 3", "2,5e6 x 3", "1\u00a0500", "4*1024"}) {
    EXPECT_REFUSED(ParseShape("--shape", text), "^--shape .* is ambiguous");
  }
  for (const char* text : {"3,224,224", "(3, 224, 224)", "3 x 224x224"}) {
    EXPECT_THAT(ParseShape("--shape", text), ElementsAre(3, 224, 224)) << text;
  }
  EXPECT_THAT(ParseShape("--shape", "(3,4, 5)"), ElementsAre(3, 4, 5));
}

TEST(Parse, JoinsNoDigitsInAComplexNumber) {
  const auto loc = [](const char* text) {
    return Parsed("normal", DType::kComplex128, "loc", text);
  };
  for (const char* text : {"1 2", "1 2j", "(1 .5)", "1 000+2j", "1+2 5j"}) {
    EXPECT_REFUSED(loc(text), "^loc .* is ambiguous.* 1\\+2j");
  }
  for (const char* text : {"(1)(2)", "1(2)", "1e 2", "1e -2j", "(1+2j"}) {
    EXPECT_REFUSED(loc(text), "^loc ");
  }
  for (const char* text : {"1 - 2j", "( 1 -2j )", "1-2 i", "+ 1.000 - 2e0j"}) {
    EXPECT_EQ(loc(text), "1-2j") << text;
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
      "minval .* to 2147483647");
  for (const char* text : {"0,5", "1e39", "+-1", "1j"}) {
    EXPECT_REFUSED(Parsed("normal", DType::kFloat32, "loc", text),
                   "loc must be a number");
  }
}

}  // namespace
}  // namespace philox::text
