// A parser may only throw FormatError, or accept what its writer would write.
//
//   ./bazelw run --config=fuzz //tests/state_io:fuzzer -- -max_total_time=600

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "philox/state_io/checkpoint_format.h"
#include "philox/state_io/encoding.h"
#include "philox/state_io/plain_text.h"
#include "tests/state_io/seal.h"

namespace philox::test {
namespace {

bool BytesRoundTrip(const std::string& input) {
  const StateBytes again = ToBytes(StateFromBytes(input.data(), input.size()));
  return std::string(again.begin(), again.end()) == input;
}

bool TextRoundTrips(const std::string& input) {
  // All but the version, which may have leading zeros.
  const std::string again = ToText(StateFromText(input));
  const std::string plain = PlainText(input);
  return again.substr(again.find(":key")) == plain.substr(plain.find(":key"));
}

bool FileRoundTrips(const std::string& input) {
  return internal::EncodeCheckpoint(internal::DecodeCheckpoint(input, "")) ==
         input;
}

void Check(bool (*round_trips)(const std::string&), const std::string& input) {
  try {
    if (!round_trips(input)) std::abort();
  } catch (const FormatError&) {  // NOLINT(bugprone-empty-catch)
    // The one way to refuse.
  }
}

void Fuzz(const std::string& input) {
  Check(BytesRoundTrip, input);
  Check(TextRoundTrips, input);
  Check(FileRoundTrips, input);
  // No mutation would guess a checksum, and few a whole line of text.
  Check(FileRoundTrips, Seal(input));
  Check(TextRoundTrips, input + ToText({}));
  const size_t at = input.empty() ? 0 : static_cast<uint8_t>(input[0]) % 64;
  Check(TextRoundTrips, ToText({}).replace(at, input.size(), input));
}

}  // namespace
}  // namespace philox::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  philox::test::Fuzz({data, data + size});
  return 0;
}
