// The fields that a state's bytes and a checkpoint file share. Integers are
// little-endian.

#ifndef PHILOX_STATE_IO_WIRE_H_
#define PHILOX_STATE_IO_WIRE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "philox/state.h"

namespace philox::internal {

inline constexpr size_t kStreamTagSize = 16;
inline constexpr size_t kStateSize = 24;

// Throws FormatError: `subject` cannot be read, for `cause`.
[[noreturn]] void Reject(std::string_view subject, const std::string& cause);

// Rejects any version but the one that this release has.
void CheckVersion(std::string_view subject, const char* kind, uint64_t found,
                  uint64_t supported);

class WireWriter {
 public:
  explicit WireWriter(size_t capacity) { bytes_.reserve(capacity); }

  void PutBytes(std::string_view bytes) { bytes_ += bytes; }
  template <typename T>
  void Put(T value) {
    char field[sizeof(T)];
    for (size_t i = 0; i < sizeof(T); ++i) {
      field[i] = static_cast<char>(value >> 8 * i);
    }
    PutBytes({field, sizeof(T)});
  }
  void PutStreamTag();
  void PutState(const State& state);

  std::string& bytes() { return bytes_; }

 private:
  std::string bytes_;
};

// Never reads past the end: it rejects `subject` instead.
class WireReader {
 public:
  WireReader(std::string_view bytes, std::string_view subject)
      : rest_(bytes), subject_(subject) {}

  size_t left() const { return rest_.size(); }

  std::string_view TakeBytes(size_t size);
  template <typename T>
  T Take() {
    const std::string_view field = TakeBytes(sizeof(T));
    uint64_t value = 0;
    for (size_t i = 0; i < sizeof(T); ++i) {
      value |= uint64_t{static_cast<uint8_t>(field[i])} << 8 * i;
    }
    return static_cast<T>(value);
  }
  // Rejects another algorithm or stream version.
  void TakeStreamTag();
  State TakeState();

 private:
  std::string_view rest_;
  std::string_view subject_;
};

}  // namespace philox::internal

#endif  // PHILOX_STATE_IO_WIRE_H_
