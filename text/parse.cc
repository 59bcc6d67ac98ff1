#include "text/parse.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <regex>
#include <sstream>
#include <string>
#include <type_traits>

#include "philox/kernels/refuse.h"
#include "philox/state_io/encoding.h"
#include "philox/state_io/plain_text.h"
#include "text/ambiguity.h"

namespace philox::text {
namespace {

std::string Normalize(std::string_view flag, std::string_view text) {
  // Longer text would also overflow std::regex's stack.
  if (text.size() > kMaxTextSize) {
    Refuse(flag, " is longer than ", kMaxTextSize, " characters");
  }
  return PlainText(text);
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

constexpr Int128 kTooLarge = Int128{1} << 100;

// factor * base^exponent, or kTooLarge if it is no less.
Int128 TimesPower(Int128 factor, int base, int exponent) {
  while (exponent-- > 0) factor = std::min(factor * base, kTooLarge);
  return factor;
}

Int128 FromDigits(const std::string& digits, int base) {
  Int128 value = 0;
  for (const char digit : digits) {
    value = TimesPower(value, base, 1) + *FromChars<int>({&digit, 1}, base);
  }
  return value;
}

// Reads digits itself, since a double would round.
std::optional<Int128> ToWhole(std::string text) {
  text.erase(std::remove(text.begin(), text.end(), '_'), text.end());
  const int sign = text[0] == '-' ? -1 : 1;
  text.erase(0, text[0] == '-' || text[0] == '+' ? 1 : 0);
  static const std::regex hexadecimal("0x([0-9a-f]+)");
  static const std::regex scientific(R"((\d+)(?:\.(\d*?)0*)?(?:e\+?(\d\d?))?)");
  static const std::regex power(
      R"((2|10)(?:\^|\*\*)(\d\d?)(?: *([-+]) *(\d{1,18}))?)");
  std::smatch m;
  if (std::regex_match(text, m, hexadecimal)) {
    return sign * FromDigits(m[1], 16);
  }
  if (std::regex_match(text, m, power)) {
    return sign * TimesPower(1, std::stoi(m[1]), std::stoi(m[2])) +
           (m[3] == "-" ? -1 : 1) * FromDigits(m[4], 10);
  }
  if (!std::regex_match(text, m, scientific)) return std::nullopt;
  const auto zeros = FromChars<int>(m.str(3)).value_or(0) - m.length(2);
  if (zeros < 0) return std::nullopt;
  return sign * TimesPower(FromDigits(m.str(1) + m.str(2), 10), 10, zeros);
}

template <typename T>
std::optional<T> ToInteger(const std::string& text) {
  const std::optional<Int128> whole = ToWhole(text);
  const bool fits = whole && *whole == static_cast<T>(*whole);
  return fits ? std::optional(static_cast<T>(*whole)) : std::nullopt;
}

template <typename T>
std::optional<T> ToFloat(const std::string& text) {
  const bool plus = text.size() > 1 && text[0] == '+' && text[1] != '-';
  if (const auto value = FromChars<T>(text.substr(plus ? 1 : 0))) return value;
  return ToInteger<int64_t>(text);
}

template <typename T>
std::optional<Complex<T>> ToComplex(const std::string& text) {
  static const std::regex in_parentheses(R"(^\( *(.*?) *\)$)");
  // Spaces may surround a sign that is not an exponent's, or precede the j.
  static const std::regex spaced_sign(R"((^|[^e ]) *([-+]) *)");
  static const std::regex spaced_unit(" +([ij])$");
  std::string dense = std::regex_replace(text, in_parentheses, "$1");
  dense = std::regex_replace(dense, spaced_sign, "$1$2");
  dense = std::regex_replace(dense, spaced_unit, "$1");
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
    CheckWholeNumberIsClear(flag, plain);
    if (const auto value = ToInteger<T>(plain)) return *value;
    Refuse(flag, " must be a whole number from ",
           +std::numeric_limits<T>::min(), " to ",
           +std::numeric_limits<T>::max(),
           ", written like 1000, 1_000 or 1e3, but is '", text, "'");
  } else {
    if constexpr (IsComplex(kDTypeOf<T>)) {
      CheckComplexIsClear(flag, plain);
      if (const auto value = ToComplex<RealOf<T>>(plain)) return *value;
    } else if constexpr (std::is_floating_point_v<T>) {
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
  const std::string size =
      R"((?:0|[1-9][\d_]*(?:(?:(?:\.\d+)?e\+?|\^|\*\*)\d+|\.0+)?))";
  const std::string list = size + R"((?:(?:\s*[,x]\s*|\s+))" + size + ")*,?";
  const std::string bracketed = R"([(\[]\s*(?:)" + list + R"()?\s*[)\]])";
  if (std::regex_search(plain, std::regex(R"(^[(\[\s]*0x|[,\s]0x)"))) {
    Refuse(flag, " '", text,
           "' could be hexadecimal or have a size of 0; give decimal sizes "
           "between commas");
  }
  CheckShapeIsClear(flag, text);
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

double ParseNumber(std::string_view flag, std::string_view text) {
  return Parse<double>(flag, text);
}

std::vector<double> ParseNumbers(std::string_view flag, std::string_view text) {
  std::string plain = PlainText(text);
  for (const char* brackets : {"[]", "()"}) {
    if (plain[0] == brackets[0] && plain.back() == brackets[1]) {
      plain = PlainText(plain.substr(1, plain.size() - 2));
    }
  }
  CheckListIsClear(flag, text);
  // A list has one kind of separator.
  const auto has = [&](char c) { return plain.find(c) != std::string::npos; };
  const char separator = has(';') ? ';' : has(',') ? ',' : ' ';
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return c >= '\t' && c <= '\r'; },
      ' ');
  std::vector<double> numbers;
  std::istringstream items(plain);
  for (std::string item; std::getline(items >> std::ws, item, separator);) {
    if (item[0] == '0' && item[1] >= '0' && item[1] <= '9') {
      Refuse(flag, " takes no thousands separator or leading zero, but has '",
             item, "'");
    }
    numbers.push_back(ParseNumber(flag, item));
  }
  if (numbers.empty()) Refuse(flag, " needs numbers, such as 1,2,3");
  return numbers;
}

Settings ParseSettings(std::string_view text) {
  Settings settings;
  std::istringstream words{std::string(text)};
  for (std::string name, value;
       std::getline(words >> std::ws, name, '=') >> value;) {
    settings[name] = value;
  }
  return settings;
}

Label ParseLabel(const std::string& text) {
  std::istringstream words(text);
  std::string name;
  std::string dtype;
  std::string settings;
  std::getline(words >> name >> dtype, settings);
  return {name, ParseDType("dtype", dtype), ParseSettings(settings)};
}

void ParseScalar(std::string_view text, size_t index, Arguments& arguments) {
  const Argument& argument = arguments.schema().arguments[index];
  const std::string plain = Normalize(argument.name, text);
  // An integer bound may be one past what its type holds.
  if (const auto whole = ToWhole(plain);
      whole && argument.is_open_bound && *whole < kTooLarge) {
    CheckWholeNumberIsClear(argument.name, plain);
    arguments.Set(index, *whole);
    return;
  }
  // A number of trials is whole, though it is kept as a double.
  if (argument.name == std::string_view("n") ||
      argument.name == std::string_view("--n")) {
    CheckWholeNumberIsClear(argument.name, plain);
  }
  VisitDType(argument.type.dtype, [&](auto zero) {
    using T = decltype(zero);
    if constexpr (IsComplex(kDTypeOf<T>)) {
      const T value = Parse<T>(argument.name, text);
      arguments.Set(index, Complex<double>(value.re, value.im));
    } else if constexpr (std::is_arithmetic_v<T>) {
      arguments.Set(index, Parse<T>(argument.name, text));
    }
  });
}

}  // namespace philox::text
