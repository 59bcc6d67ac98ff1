#include "philox/state_io/checkpoint_format.h"

#include <xxhash.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "philox/state_io/wire.h"

namespace philox::internal {
namespace {

using std::to_string;

constexpr uint64_t kFormatVersion = 1;
// In place of an array's length.
constexpr uint32_t kOneState = UINT32_MAX;

static_assert(kCheckpointMagic.size() + 2 * sizeof(uint64_t) + kStreamTagSize ==
              kCheckpointHeaderSize);
static_assert(kMaxCheckpointSize / kStateSize < kOneState);

uint64_t Checksum(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::string PastTheLimit(uint64_t size) {
  return to_string(size) + " bytes, and the limit is " +
         to_string(kMaxCheckpointSize);
}

uint64_t EncodedSize(const Checkpoint& checkpoint) {
  uint64_t size = kCheckpointHeaderSize + kChecksumSize;
  for (const auto& [name, entry] : checkpoint.entries()) {
    const auto* array = std::get_if<std::vector<State>>(&entry);
    size += sizeof(uint16_t) + name.size() + sizeof(uint32_t) +
            kStateSize * (array == nullptr ? 1 : array->size());
  }
  return size;
}

void PutEntry(const Checkpoint::Entry& entry, WireWriter& out) {
  if (const auto* array = std::get_if<std::vector<State>>(&entry)) {
    out.Put(static_cast<uint32_t>(array->size()));
    for (const State& state : *array) out.PutState(state);
  } else {
    out.Put(kOneState);
    out.PutState(std::get<State>(entry));
  }
}

Checkpoint::Entry TakeEntry(WireReader& in, std::string_view file) {
  const auto length = in.Take<uint32_t>();
  if (length == kOneState) return in.TakeState();
  if (length > in.left() / kStateSize) {
    Reject(file, "it is damaged: an array of " + to_string(length) +
                     " states runs past its end");
  }
  std::vector<State> array(length);
  for (State& state : array) state = in.TakeState();
  return array;
}

}  // namespace

std::string EncodeCheckpoint(const Checkpoint& checkpoint) {
  const uint64_t size = EncodedSize(checkpoint);
  if (size > kMaxCheckpointSize) {
    throw std::invalid_argument("the checkpoint takes " + PastTheLimit(size));
  }
  WireWriter out(size);
  out.PutBytes(kCheckpointMagic);
  out.Put(kFormatVersion);
  out.Put(size);
  out.PutStreamTag();
  for (const auto& [name, entry] : checkpoint.entries()) {
    out.Put(static_cast<uint16_t>(name.size()));
    out.PutBytes(name);
    PutEntry(entry, out);
  }
  out.Put(Checksum(out.bytes()));
  return std::move(out.bytes());
}

void CheckCheckpointHeader(std::string_view start, uint64_t size,
                           std::string_view name) {
  if (size == 0) Reject(name, "it is empty");
  if (start.substr(0, kCheckpointMagic.size()) !=
      kCheckpointMagic.substr(0, start.size())) {
    Reject(name, "it is not a philox checkpoint");
  }
  WireReader in(start, name);
  in.TakeBytes(kCheckpointMagic.size());
  CheckVersion(name, "format", in.Take<uint64_t>(), kFormatVersion);
  const auto declared = in.Take<uint64_t>();
  if (declared != size) {
    Reject(name, std::string("it is ") +
                     (size < declared ? "cut short" : "damaged") + ": it has " +
                     to_string(size) + " bytes, and its header says " +
                     to_string(declared));
  }
  if (size > kMaxCheckpointSize) Reject(name, "it has " + PastTheLimit(size));
  in.TakeStreamTag();
}

Checkpoint DecodeCheckpoint(std::string_view bytes, std::string_view name) {
  CheckCheckpointHeader(bytes, bytes.size(), name);
  WireReader whole(bytes, name);
  const std::string_view content =
      whole.TakeBytes(bytes.size() - kChecksumSize);
  if (whole.Take<uint64_t>() != Checksum(content)) {
    Reject(name, "it is damaged: its checksum does not match");
  }

  WireReader in(content, name);
  in.TakeBytes(kCheckpointHeaderSize);
  Checkpoint checkpoint;
  for (std::string_view previous; in.left() != 0;) {
    const std::string_view entry_name = in.TakeBytes(in.Take<uint16_t>());
    if (!Checkpoint::IsValidName(entry_name) || entry_name <= previous) {
      Reject(name, "it is damaged: the name of entry " +
                       to_string(checkpoint.entries().size()) +
                       " is not valid, or is out of order");
    }
    checkpoint.Set(std::string(entry_name), TakeEntry(in, name));
    previous = entry_name;
  }
  return checkpoint;
}

}  // namespace philox::internal
