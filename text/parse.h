// Reads values as people type them. Spaces around a value and letter case do
// not matter, and text with two readings is refused. Errors are
// std::invalid_argument, and name `flag` and the text.

#ifndef PHILOX_TEXT_PARSE_H_
#define PHILOX_TEXT_PARSE_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "philox/kernels/dtype.h"
#include "philox/kernels/registry/arguments.h"
#include "philox/state.h"

namespace philox::text {

// Decimal, "0x2a", "1_000_000", "1e6", "2**20" or "2^64 - 1", the largest.
uint64_t ParseCount(std::string_view flag, std::string_view text);

// A count, or a state's text.
State ParseSeed(std::string_view flag, std::string_view text);
inline constexpr const char* kSeedHelp = "0 to 2^64 - 1, or a state's text";

// "4096,4096", "(4096, 4096)", "[4096, 4096]" or "4096x4096". "()" is a scalar.
std::vector<uint64_t> ParseShape(std::string_view flag, std::string_view text);

DType ParseDType(std::string_view flag, std::string_view text);

double ParseNumber(std::string_view flag, std::string_view text);

// At least one: "1,2,3", "[1, 2, 3]", "1 2 3" or "1; 2; 3".
std::vector<double> ParseNumbers(std::string_view flag, std::string_view text);

// Sets an argument that is a number, read as its own type. A complex one is
// like "1-2j".
void ParseScalar(std::string_view text, size_t index, Arguments& arguments);

// The text of each parameter that was given, by its name.
using Settings = std::map<std::string, std::string>;

// From text like "loc=1 scale=2".
Settings ParseSettings(std::string_view text);

// A fill, named by text like "gamma float32 shape=2.5".
struct Label {
  std::string name;
  DType dtype;
  Settings settings;
};
Label ParseLabel(const std::string& text);

}  // namespace philox::text

#endif  // PHILOX_TEXT_PARSE_H_
