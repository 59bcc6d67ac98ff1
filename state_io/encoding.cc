#include "philox/state_io/encoding.h"

#include <algorithm>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <string>
#include <string_view>

#include "philox/state_io/plain_text.h"
#include "philox/state_io/wire.h"

namespace philox {
namespace {

using internal::Reject;

static_assert(sizeof(StateBytes) ==
              internal::kStreamTagSize + internal::kStateSize);

// Reads the fields of a state's text, from left to right.
class TextReader {
 public:
  explicit TextReader(std::string_view text)
      : plain_(PlainText(text)),
        rest_(plain_),
        subject_("the state '" + plain_ + "'") {}

  State Read() {
    Label(std::string(kAlgorithmName) + ":v");
    internal::CheckVersion(subject_, "stream", Version(), kStreamVersion);
    const std::string_view key = HexField("key", 16);
    const std::string_view counter = HexField("counter", 32);
    if (!rest_.empty()) {
      Reject(subject_, "'" + std::string(rest_) + "' follows the counter");
    }
    return {{Hex(counter.substr(16)), Hex(counter.substr(0, 16))}, Hex(key)};
  }

 private:
  void Label(const std::string& label) {
    if (rest_.substr(0, label.size()) != label) {
      Reject(subject_, "expected '" + label + "' at character " +
                           std::to_string(plain_.size() - rest_.size() + 1));
    }
    rest_.remove_prefix(label.size());
  }

  uint64_t Version() {
    uint64_t version = 0;
    const auto [end, error] =
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), version);
    if (error != std::errc()) Reject(subject_, "its version is not a number");
    rest_.remove_prefix(end - rest_.data());
    return version;
  }

  // The width is fixed, so that a line which was cut is not another state.
  std::string_view HexField(const std::string& name, size_t width) {
    Label(":" + name + "=");
    const std::string_view digits =
        rest_.substr(0, rest_.find_first_not_of("0123456789abcdef"));
    if (digits.size() != width) {
      Reject(subject_, "its " + name + " must have " + std::to_string(width) +
                           " hexadecimal digits, but has " +
                           std::to_string(digits.size()));
    }
    rest_.remove_prefix(width);
    return digits;
  }

  static uint64_t Hex(std::string_view digits) {
    return std::stoull(std::string(digits), nullptr, 16);
  }

  const std::string plain_;
  std::string_view rest_;
  const std::string subject_;
};

}  // namespace

StateBytes ToBytes(const State& state) {
  StateBytes bytes;
  internal::WireWriter out(bytes.size());
  out.PutStreamTag();
  out.PutState(state);
  std::copy(out.bytes().begin(), out.bytes().end(), bytes.begin());
  return bytes;
}

State StateFromBytes(const void* bytes, size_t size) {
  constexpr std::string_view kSubject = "a state from bytes";
  if (bytes == nullptr && size != 0) Reject(kSubject, "they are null");
  if (size != sizeof(StateBytes)) {
    Reject(kSubject, "it takes " + std::to_string(sizeof(StateBytes)) +
                         " of them, but there are " + std::to_string(size));
  }
  internal::WireReader in({static_cast<const char*>(bytes), size}, kSubject);
  in.TakeStreamTag();
  return in.TakeState();
}

std::string ToText(const State& state) {
  char fields[80];
  std::snprintf(fields, sizeof(fields),
                ":v%d:key=%016" PRIx64 ":counter=%016" PRIx64 "%016" PRIx64,
                kStreamVersion, state.key, state.counter.high,
                state.counter.low);
  return std::string(kAlgorithmName) + fields;
}

State StateFromText(std::string_view text) {
  if (text.size() > kMaxTextSize) {
    Reject("a state from text",
           "it is longer than " + std::to_string(kMaxTextSize) + " characters");
  }
  return TextReader(text).Read();
}

}  // namespace philox
