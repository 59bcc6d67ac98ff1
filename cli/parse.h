// Reads values as people type them. Spaces around a value and letter case do
// not matter. Errors are std::invalid_argument, and name `flag` and the text.

#ifndef PHILOX_CLI_PARSE_H_
#define PHILOX_CLI_PARSE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "philox/kernels/dtype.h"
#include "philox/kernels/runtime_distribution.h"
#include "philox/state.h"

namespace philox::cli {

// Decimal, "0x2a", "1_000_000" or "1e6", up to 2^64 - 1.
uint64_t ParseCount(std::string_view flag, std::string_view text);

// A count, or a state's text.
State ParseSeed(std::string_view flag, std::string_view text);
inline constexpr const char* kSeedHelp = "0 to 2^64 - 1, or a state's text";

// "4096,4096", "(4096, 4096)", "[4096, 4096]" or "4096x4096". "()" is a scalar.
std::vector<uint64_t> ParseShape(std::string_view flag, std::string_view text);

DType ParseDType(std::string_view flag, std::string_view text);

// "--" and the parameter's name, except that gamma's shape is --alpha: --shape
// is the array's.
std::string FlagOf(const ParameterInfo& parameter);

// Sets parameter `index`, from a number of its type. Complex: "1-2j".
void ParseParameter(std::string_view text, size_t index,
                    RuntimeDistribution& distribution);

}  // namespace philox::cli

#endif  // PHILOX_CLI_PARSE_H_
