#ifndef PHILOX_TESTS_STATE_IO_SEAL_H_
#define PHILOX_TESTS_STATE_IO_SEAL_H_

#include <xxhash.h>

#include <cstdint>
#include <string>

#include "philox/state_io/checkpoint_format.h"
#include "philox/state_io/wire.h"

namespace philox::test {

// A file with a right header and checksum around `entries`, which are then all
// that a reader can object to.
inline std::string Seal(std::string_view entries) {
  internal::WireWriter file(0);
  file.PutBytes(internal::EncodeCheckpoint({}).substr(0, 16));
  file.Put<uint64_t>(internal::kCheckpointHeaderSize + entries.size() + 8);
  file.PutStreamTag();
  file.PutBytes(entries);
  file.Put(XXH3_64bits(file.bytes().data(), file.bytes().size()));
  return file.bytes();
}

}  // namespace philox::test

#endif  // PHILOX_TESTS_STATE_IO_SEAL_H_
