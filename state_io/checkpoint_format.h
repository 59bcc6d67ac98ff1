// The bytes of a checkpoint file, as docs/formats.md specifies them.

#ifndef PHILOX_STATE_IO_CHECKPOINT_FORMAT_H_
#define PHILOX_STATE_IO_CHECKPOINT_FORMAT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "philox/state_io/checkpoint.h"

namespace philox::internal {

// As in PNG, a transfer that changes line ends or drops bit 7 breaks it.
inline constexpr std::string_view kCheckpointMagic = "\x89PHX\r\n\x1a\n";

inline constexpr size_t kCheckpointHeaderSize = 40;
inline constexpr size_t kChecksumSize = sizeof(uint64_t);
// About 178 million states.
inline constexpr uint64_t kMaxCheckpointSize = uint64_t{1} << 32;

// Throws std::invalid_argument past kMaxCheckpointSize.
std::string EncodeCheckpoint(const Checkpoint& checkpoint);

// These throw FormatError, which calls the file `name`.

// Checks what the first bytes of a file of `size` bytes say, so that a file
// which is foreign, cut or too large is never read into memory.
void CheckCheckpointHeader(std::string_view start, uint64_t size,
                           std::string_view name);
Checkpoint DecodeCheckpoint(std::string_view bytes, std::string_view name);

}  // namespace philox::internal

#endif  // PHILOX_STATE_IO_CHECKPOINT_FORMAT_H_
