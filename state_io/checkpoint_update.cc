#include "philox/state_io/checkpoint_update.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <string>
#include <utility>

#include "philox/state_io/checkpoint_file.h"
#include "philox/state_io/checkpoint_format.h"
#include "philox/state_io/file_descriptor.h"

namespace philox {
namespace {

namespace fs = std::filesystem;

// The checksum that ends a checkpoint file, or nothing if there is none.
std::string StoredChecksum(const fs::path& path) {
  const internal::FileDescriptor file(path, O_RDONLY | O_NONBLOCK);
  char bytes[internal::kChecksumSize];
  const bool found =
      lseek(file.get(), -off_t{internal::kChecksumSize}, SEEK_END) >= 0 &&
      read(file.get(), bytes, sizeof(bytes)) == sizeof(bytes);
  return {bytes, found ? sizeof(bytes) : 0};
}

}  // namespace

CheckpointUpdate::CheckpointUpdate(const fs::path& path, bool create,
                                   WaitOptions wait)
    : file_(internal::CheckSavable(path), std::move(wait),
            internal::WriteKind::kUpdate),
      loaded_checksum_(StoredChecksum(file_.destination().file)) {
  // Not `path`: a link on it may have moved during the wait.
  const fs::path& file = file_.destination().file;
  if (create && !fs::exists(file)) return;
  checkpoint_ = internal::LoadCheckpointAs(file, path);
  if (const auto links = fs::hard_link_count(file); links > 1) {
    throw std::invalid_argument(
        "cannot update " + path.string() + ": it has " + std::to_string(links) +
        " hard links, and the others would keep the old state and repeat its "
        "numbers; share it by a symbolic link, or replace it with a copy");
  }
}

void CheckpointUpdate::Stage() {
  const std::string bytes = internal::EncodeCheckpoint(checkpoint_);
  file_.Write(bytes.data(), bytes.size());
  file_.Sync();
}

// Drafts keep other updates out. The checksum reveals a plain save, or `cp`.
void CheckpointUpdate::CheckNoOtherWriter() const {
  file_.CheckNotCancelled();
  if (StoredChecksum(file_.destination().file) != loaded_checksum_) {
    file_.destination().Fail(ECANCELED,
                             "another writer changed it during this update; "
                             "discard what was drawn, and try again");
  }
}

void CheckpointUpdate::Commit() {
  CheckNoOtherWriter();
  file_.Commit();
}

}  // namespace philox
