#include "cli/parse.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <regex>
#include <string>
#include <type_traits>

#include "philox/kernels/refuse.h"
#include "philox/state_io/encoding.h"
#include "philox/state_io/plain_text.h"

namespace philox::cli {
namespace {

using internal::Refuse;

std::string Normalize(std::string_view flag, std::string_view text) {
  // Longer text would also overflow std::regex's stack.
  if (text.size() > internal::kMaxTextSize) {
    Refuse(flag, " is longer than ", internal::kMaxTextSize, " characters");
  }
  return internal::PlainText(text);
}

template <typename T, typename... Base>
std::optional<T> FromChars(std::string_view text, Base... base) {
  T value{};
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  const auto [stop, error] = std::from_chars(begin, end, value, base...);
  return error == std::errc() && stop == end ? std::optional(value)
                                             : std::nullopt;
}

template <typename T>
std::optional<T> ToInteger(std::string text) {
  text.erase(std::remove(text.begin(), text.end(), '_'), text.end());
  std::smatch m;
  if (std::regex_match(text, m, std::regex("0x([0-9a-f]+)"))) {
    return FromChars<T>(m.str(1), 16);
  }
  // In digits, since a double would round.
  static const std::regex scientific(
      R"((?:\+|(-))?(\d+)(?:\.(\d*?)0*)?(?:e\+?(\d\d?))?)");
  if (!std::regex_match(text, m, scientific)) return std::nullopt;
  const auto zeros = FromChars<int>(m.str(4)).value_or(0) - m.length(3);
  if (zeros < 0) return std::nullopt;
  return FromChars<T>(m.str(1) + m.str(2) + m.str(3) + std::string(zeros, '0'));
}

template <typename T>
std::optional<T> ToFloat(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') {
    text.remove_prefix(1);
  }
  return FromChars<T>(text);
}

template <typename T>
std::optional<Complex<T>> ToComplex(const std::string& text) {
  const std::string dense =
      std::regex_replace(text, std::regex(R"([ ()])"), "");
  std::smatch m;
  if (!std::regex_match(dense, m,
                        std::regex("(?:(.*[^e])(?=[-+]))?(.+)[ij]"))) {
    return ToFloat<T>(dense);
  }
  const auto re = m[1].matched ? ToFloat<T>(m.str(1)) : T{0};
  const auto im = ToFloat<T>(m.str(2));
  return re && im ? std::optional(Complex<T>(*re, *im)) : std::nullopt;
}

template <typename T>
T Parse(std::string_view flag, std::string_view text) {
  const std::string plain = Normalize(flag, text);
  if constexpr (std::is_same_v<T, bool>) {
    if (plain == "true" || plain == "1") return true;
    if (plain == "false" || plain == "0") return false;
    Refuse(flag, " must be true or false, but is '", text, "'");
  } else if constexpr (std::is_integral_v<T>) {
    if (const auto value = ToInteger<T>(plain)) return *value;
    Refuse(flag, " must be a whole number from ",
           +std::numeric_limits<T>::min(), " to ",
           +std::numeric_limits<T>::max(), ", but is '", text, "'");
  } else {
    if constexpr (internal::kIsComplex<T>) {
      if (const auto value = ToComplex<RealOf<T>>(plain)) return *value;
    } else if constexpr (internal::kIsFloat<T>) {
      if (const auto value = ToFloat<T>(plain)) return *value;
    }
    Refuse(flag, " must be a number that ", NameOf(kDTypeOf<T>),
           " can hold, such as 0.5 or 1e-3, but is '", text, "'");
  }
}

}  // namespace

uint64_t ParseCount(std::string_view flag, std::string_view text) {
  return Parse<uint64_t>(flag, text);
}

State ParseSeed(std::string_view flag, std::string_view text) {
  const bool is_state = text.find(':') != std::string_view::npos;
  return is_state ? StateFromText(text)
                  : State::FromSeed(ParseCount(flag, text));
}

std::vector<uint64_t> ParseShape(std::string_view flag, std::string_view text) {
  const std::string plain = Normalize(flag, text);
  // No size has a leading zero, so "1,000" is refused and not read as (1, 0).
  const std::string size = R"((?:0|[1-9][\d_]*(?:(?:\.\d+)?e\+?\d+)?))";
  const std::string list = size + R"((?:(?:\s*[,x*]\s*|\s+))" + size + ")*,?";
  const std::string bracketed = R"([(\[]\s*(?:)" + list + R"()?\s*[)\]])";
  if (!std::regex_match(plain, std::regex(list + "|" + bracketed))) {
    Refuse(flag, " must be sizes between commas, such as 4096,4096, with no ",
           "thousands separator, but is '", text, "'");
  }
  std::vector<uint64_t> shape;
  const std::regex one_size(size);
  for (std::sregex_iterator it(plain.begin(), plain.end(), one_size), end;
       it != end; ++it) {
    shape.push_back(ParseCount(flag, it->str()));
  }
  return shape;
}

DType ParseDType(std::string_view flag, std::string_view text) {
  const std::string plain = Normalize(flag, text);
  for (int i = 0; i < static_cast<int>(DType::kOther); ++i) {
    if (NameOf(static_cast<DType>(i)) == plain) return static_cast<DType>(i);
  }
  Refuse(flag, " must be a NumPy type name, such as float32, but is '", text,
         "'");
}

std::string FlagOf(const ParameterInfo& parameter) {
  const std::string name = parameter.name;
  return "--" + (name == "shape" ? "alpha" : name);
}

void ParseParameter(std::string_view text, size_t index,
                    RuntimeDistribution& distribution) {
  const ParameterInfo& parameter = distribution.type().parameters[index];
  VisitDType(parameter.type.dtype, [&](auto zero) {
    distribution.Set(index, Parse<decltype(zero)>(FlagOf(parameter), text));
  });
}

}  // namespace philox::cli
