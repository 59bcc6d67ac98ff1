#include "philox/state_io/wire.h"

#include <string>
#include <string_view>

#include "philox/state_io/encoding.h"

namespace philox::internal {

static_assert(kAlgorithmName.size() + 1 + sizeof(kStreamVersion) ==
              kStreamTagSize);

void Reject(std::string_view subject, const std::string& cause) {
  throw FormatError("cannot read " + std::string(subject) + ": " + cause);
}

void CheckVersion(std::string_view subject, const char* kind, uint64_t found,
                  uint64_t supported) {
  if (found == supported) return;
  Reject(subject, std::string("it has ") + kind + " version " +
                      std::to_string(found) + " and this release has " +
                      std::to_string(supported) + ", so it is damaged or " +
                      (found > supported ? "newer" : "older"));
}

void WireWriter::PutStreamTag() {
  PutBytes(kAlgorithmName);
  Put<uint8_t>(0);
  Put(kStreamVersion);
}

void WireWriter::PutState(const State& state) {
  uint64_t words[3];
  Store(state, words);
  for (const uint64_t word : words) Put(word);
}

std::string_view WireReader::TakeBytes(size_t size) {
  if (size > rest_.size()) Reject(subject_, "it is cut short");
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

void WireReader::TakeStreamTag() {
  if (TakeBytes(kAlgorithmName.size()) != kAlgorithmName ||
      Take<uint8_t>() != 0) {
    Reject(subject_, "its algorithm is not " + std::string(kAlgorithmName));
  }
  CheckVersion(subject_, "stream", Take<uint16_t>(), kStreamVersion);
}

State WireReader::TakeState() {
  uint64_t words[3];
  for (uint64_t& word : words) word = Take<uint64_t>();
  return Load(words);
}

}  // namespace philox::internal
