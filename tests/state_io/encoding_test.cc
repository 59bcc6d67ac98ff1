#include "philox/state_io/encoding.h"

#include <random>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr State kState = {{0x1011121314151617, 0x0001020304050607}, 0x2a};
constexpr char kText[] =
    "philox4x32-10:v1:key=000000000000002a:"
    "counter=00010203040506071011121314151617";

std::string TextWith(const std::string& from, const std::string& to) {
  std::string text = kText;
  return text.replace(text.find(from), from.size(), to);
}

TEST(Encoding, IsAsSpecified) {
  EXPECT_EQ(ToText(kState), kText);
  // clang-format off
  EXPECT_EQ(ToBytes(kState), (StateBytes{
      'p', 'h', 'i', 'l', 'o', 'x', '4', 'x', '3', '2', '-', '1', '0', 0, 1, 0,
      0x17, 0x16, 0x15, 0x14, 0x13, 0x12, 0x11, 0x10,
      7, 6, 5, 4, 3, 2, 1, 0,
      0x2a, 0, 0, 0, 0, 0, 0, 0}));
  // clang-format on
}

TEST(Encoding, RoundTrips) {
  std::mt19937_64 random(20);
  for (int i = 0; i < 1000; ++i) {
    const State state = RandomState(random);
    const StateBytes bytes = ToBytes(state);
    ASSERT_EQ(StateFromBytes(bytes.data(), bytes.size()), state);
    ASSERT_EQ(StateFromText(ToText(state)), state);
  }
}

TEST(Bytes, OfAnotherSizeAlgorithmOrVersionAreRefused) {
  const auto with = [](size_t at, uint8_t byte, size_t size = 40) {
    StateBytes bytes = ToBytes(kState);
    bytes[at] = byte;
    return [=] { StateFromBytes(bytes.data(), size); };
  };
  EXPECT_THAT(with(39, 0, 24),
              ThrowsMessage<FormatError>(HasSubstr("there are 24")));
  EXPECT_THAT(with(6, '2'), ThrowsMessage<FormatError>(HasSubstr("algorithm")));
  EXPECT_THAT(with(14, 2),
              ThrowsMessage<FormatError>(HasSubstr("stream version 2")));
}

TEST(Text, ReadsTheSameAsPeoplePasteIt) {
  const std::string text = kText;
  std::string upper = text;
  for (char& c : upper) c = static_cast<char>(std::toupper(c));
  for (const std::string& pasted :
       {upper, "  " + text + "\t", text + "\r\n", "\n" + text + "\n\n",
        "\ufeff" + text, "\u00a0" + text + "\u200b", '"' + text + '"',
        "\u201c" + text + "\u201d", TextWith("-", "\u2013"),
        TextWith("4x32", "4\u00d732")}) {
    EXPECT_EQ(StateFromText(pasted), kState) << pasted;
  }
}

TEST(Text, CutAnywhereIsRefused) {
  for (std::string text = kText; !text.empty();) {
    text.pop_back();
    EXPECT_THROW(StateFromText(text), FormatError) << text;
  }
}

TEST(Text, ErrorsNameTheCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"42", "'42': expected 'philox4x32-10:v' at character 1"},
      {TextWith("-10", "-7"), "expected 'philox4x32-10:v'"},
      {TextWith("v1", "v2"), "stream version 2 and this release has 1"},
      {TextWith("v1", "v"), "version is not a number"},
      {TextWith("2a", "2g"), "key must have 16 hexadecimal digits, but has 15"},
      {TextWith("17", "170"), "counter must have 32"},
      {TextWith(":counter", " counter"), "':counter=' at character 38"},
      {TextWith("17", "17 more"), "' more' follows the counter"},
      {std::string(1001, ' '), "longer than 1000"},
  };
  for (const auto& c : cases) {
    EXPECT_THAT([&] { StateFromText(c.first); },
                ThrowsMessage<FormatError>(HasSubstr(c.second)));
  }
}

}  // namespace
}  // namespace philox::test
