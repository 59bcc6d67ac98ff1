#include "philox/state_io/checkpoint_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

#include "philox/state_io/atomic_file.h"
#include "philox/state_io/checkpoint_format.h"
#include "philox/state_io/checkpoint_update.h"
#include "philox/state_io/file_descriptor.h"
#include "philox/state_io/wire.h"

namespace philox {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void FailToRead(const fs::path& path, int error) {
  throw std::system_error(error, std::generic_category(),
                          "cannot read " + path.string());
}

// Extends `bytes` to the file's first `size`, or to its end.
void ReadUpTo(const internal::FileDescriptor& file, const fs::path& path,
              size_t size, std::string& bytes) {
  size_t done = bytes.size();
  bytes.resize(size);
  while (done < size) {
    const ssize_t count = read(file.get(), &bytes[done], size - done);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) FailToRead(path, errno);
    done += std::max<ssize_t>(count, 0);
  }
  bytes.resize(done);
}

}  // namespace

fs::path internal::CheckSavable(const fs::path& path) {
  if (std::error_code ignored; fs::is_other(path, ignored)) {
    throw std::invalid_argument("cannot save to " + path.string() +
                                ": it is not a regular file");
  }
  return path;
}

bool IsCheckpointFile(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
    return false;
  }
  const internal::FileDescriptor file(path, O_RDONLY);
  std::string start;
  if (file) ReadUpTo(file, path, internal::kCheckpointMagic.size(), start);
  return start == internal::kCheckpointMagic;
}

void SaveCheckpoint(const fs::path& path, const Checkpoint& checkpoint,
                    const WaitOptions& wait) {
  const std::string bytes = internal::EncodeCheckpoint(checkpoint);
  AtomicFile file(internal::CheckSavable(path), wait);
  file.Write(bytes.data(), bytes.size());
  file.Commit();
}

Checkpoint LoadCheckpoint(const fs::path& path) {
  return internal::LoadCheckpointAs(path, path);
}

Checkpoint internal::LoadCheckpointAs(const fs::path& path,
                                      const fs::path& name) {
  // Size and bytes come from one descriptor, since a save may replace the file
  // at any moment. O_NONBLOCK keeps a pipe from hanging the open.
  const FileDescriptor file(path, O_RDONLY | O_NONBLOCK);
  struct stat status = {};
  if (!file || fstat(file.get(), &status) != 0) FailToRead(name, errno);
  if (S_ISDIR(status.st_mode)) FailToRead(name, EISDIR);
  if (!S_ISREG(status.st_mode)) {
    Reject(name.native(), "it is not a regular file");
  }
  std::string bytes;
  ReadUpTo(file, name, kCheckpointHeaderSize, bytes);
  CheckCheckpointHeader(bytes, status.st_size, name.native());
  ReadUpTo(file, name, status.st_size, bytes);
  return DecodeCheckpoint(bytes, name.native());
}

void UpdateCheckpoint(const fs::path& path,
                      const std::function<void(Checkpoint&)>& change,
                      const UpdateOptions& options) {
  if (!change) throw std::invalid_argument("change is null");
  CheckpointUpdate update(path, options.create, {options.on_wait});
  change(update.checkpoint());
  update.Stage();
  if (options.before_commit) {
    update.CheckNoOtherWriter();
    options.before_commit();
  }
  update.Commit();
}

}  // namespace philox
