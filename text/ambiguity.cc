#include "text/ambiguity.h"

#include <algorithm>
#include <cstddef>
#include <regex>
#include <string>
#include <string_view>
#include <vector>

#include "philox/kernels/refuse.h"
#include "philox/state_io/plain_text.h"

namespace philox::text {
namespace {

template <typename... Advice>
[[noreturn]] void RefuseAsAmbiguous(std::string_view flag,
                                    std::string_view text,
                                    const Advice&... advice) {
  constexpr size_t kMaxQuoted = 60;
  Refuse(flag, " '", text.substr(0, kMaxQuoted),
         text.size() > kMaxQuoted ? "..." : "", "' is ambiguous: ", advice...);
}

// Splits `plain` at each run of `separators`, except where the run is one
// `joint`. Any number of spaces count as one. Brackets are dropped.
std::vector<std::string> SplitExceptAt(char joint, const std::string& plain,
                                       const std::string& separators) {
  const std::string gap_characters = separators + " \t\n\v\f\r()[]";
  std::vector<std::string> groups;
  size_t end = 0;
  for (size_t start = 0; (start = plain.find_first_not_of(
                              gap_characters, end)) != std::string::npos;) {
    std::string gap = plain.substr(end, start - end);
    if (gap.find_first_not_of(' ') == std::string::npos) gap = " ";
    if (groups.empty() || gap != std::string(1, joint)) {
      groups.emplace_back();
    } else {
      groups.back() += joint;
    }
    end = plain.find_first_of(gap_characters, start);
    groups.back() += plain.substr(start, end - start);
  }
  return groups;
}

// Returns the first group of a second reading of `text`, in which every comma
// or every space that stands alone is inside a number; or else nothing. A text
// with only one kind of separator has no such reading: "1,5" is two numbers.
std::string FindJoinedNumber(std::string_view text,
                             const std::string& separators,
                             const std::regex& one_number) {
  const std::string plain = PlainText(text);
  for (const char joint : {',', ' '}) {
    const std::vector<std::string> groups =
        SplitExceptAt(joint, plain, separators);
    const auto is_joined = [&](const std::string& group) {
      return group.find(joint) != std::string::npos;
    };
    const auto can_be_a_number = [&](const std::string& group) {
      // Long text would overflow std::regex's stack.
      return !is_joined(group) || (group.size() <= kMaxTextSize &&
                                   std::regex_match(group, one_number));
    };
    const auto joined = std::find_if(groups.begin(), groups.end(), is_joined);
    if (groups.size() > 1 && joined != groups.end() &&
        std::all_of(groups.begin(), groups.end(), can_be_a_number)) {
      return *joined;
    }
  }
  return "";
}

// A no-break space is how many locales group thousands, but PlainText turns it
// into a space.
void CheckNoBreakSpaces(std::string_view flag, std::string_view text) {
  static const std::regex grouped("\\d(?:\u00a0|\u202f)\\d{3}(?!\\d)");
  if (std::regex_search(text.begin(), text.end(), grouped)) {
    RefuseAsAmbiguous(flag, text,
                      "a no-break space may group thousands; write 1500 for "
                      "one number, or 1,500 for two");
  }
}

}  // namespace

void CheckWholeNumberIsClear(std::string_view flag, const std::string& plain) {
  static const std::regex grouped(R"([-+]?(?!0+\.)\d{1,3}(?:\.\d{3})+)");
  if (!std::regex_match(plain, grouped)) return;
  std::string digits = plain;
  digits.erase(std::remove(digits.begin(), digits.end(), '.'), digits.end());
  RefuseAsAmbiguous(flag, plain,
                    "a point may mark decimals or group thousands; write ",
                    digits, " or ", plain.substr(0, plain.find('.')));
}

void CheckComplexIsClear(std::string_view flag, const std::string& plain) {
  static const std::regex two_numbers(R"([\d.]\s+[\d.])");
  if (std::regex_search(plain, two_numbers)) {
    RefuseAsAmbiguous(flag, plain,
                      "a space may group digits or separate the two parts; "
                      "write one number like 12, or two parts like 1+2j");
  }
}

void CheckListIsClear(std::string_view flag, std::string_view text) {
  CheckNoBreakSpaces(flag, text);
  // Dropping a spreadsheet's empty cell would shift every later entry.
  static const std::regex empty_cell(R"(\S\t\t|\n\r?\n)");
  const std::string plain = PlainText(text);
  if (plain.find_first_of(",;") == std::string::npos &&
      std::regex_search(plain, empty_cell)) {
    RefuseAsAmbiguous(flag, text,
                      "a blank line or a second tab may be an empty cell; "
                      "write its number, or remove it");
  }
  // With a decimal comma, as in 1.234,5; or grouped, as in 1,234.5 or 1 234.5.
  static const std::regex one_number(
      R"([-+]?(?:(?:\d+|\d{1,3}(?:\.\d{3})+),\d+|)"
      R"(\d{1,3}(?:[, ]\d{3}){1,4}(?:\.\d*)?)(?:e[-+]?\d+)?)");
  const std::string joined = FindJoinedNumber(text, ",;", one_number);
  if (!joined.empty()) {
    RefuseAsAmbiguous(flag, text, "'", joined,
                      "' may be one number or several; write decimals with a "
                      "point, no thousands separator, and the same separator "
                      "throughout, as in 1.5,2500,3");
  }
}

void CheckShapeIsClear(std::string_view flag, std::string_view text) {
  CheckNoBreakSpaces(flag, text);
  static const std::regex product(R"([^*]\*[^*])");
  if (std::regex_search(text.begin(), text.end(), product)) {
    RefuseAsAmbiguous(flag, text,
                      "* may multiply sizes or separate them; write the "
                      "product, or sizes between commas");
  }
  // A size is whole, so it can have a decimal comma only with an exponent.
  static const std::regex one_size(R"(\d{1,3}(?:[, ]\d{3})+|\d+,\d+e\+?\d+)");
  const std::string joined = FindJoinedNumber(text, ",x", one_size);
  if (!joined.empty()) {
    RefuseAsAmbiguous(flag, text, "'", joined,
                      "' may be one size or several; write no thousands "
                      "separator, and the same separator throughout, as in "
                      "1200,800,3");
  }
}

}  // namespace philox::text
