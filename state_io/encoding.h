// One state as bytes or as a line of text. Both name the algorithm and the
// stream version, so a state is never resumed with other numbers than it was
// saved for. docs/formats.md specifies them.
//
//   std::cout << philox::ToText(state) << "\n";
//   philox::State resumed = philox::StateFromText(argv[1]);

#ifndef PHILOX_STATE_IO_ENCODING_H_
#define PHILOX_STATE_IO_ENCODING_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "philox/state.h"

namespace philox {

inline constexpr std::string_view kAlgorithmName = "philox4x32-10";
// Changes only with a release that changes the values of a state.
inline constexpr uint16_t kStreamVersion = 1;

// Bytes, text or a file that is damaged, cut, foreign or of another version.
class FormatError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// The same on every machine, whatever its byte order.
using StateBytes = std::array<uint8_t, 40>;

StateBytes ToBytes(const State& state);
State StateFromBytes(const void* bytes, size_t size);

// "philox4x32-10:v1:key=<16 hex digits>:counter=<32 hex digits>", which needs
// no escaping in JSON or in a shell.
std::string ToText(const State& state);
// Letter case does not matter, nor do spaces, line ends or quotes around it.
State StateFromText(std::string_view text);

}  // namespace philox

#endif  // PHILOX_STATE_IO_ENCODING_H_
