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

void Write(const Checkpoint& checkpoint, internal::AtomicFile& file) {
  const std::string bytes = internal::EncodeCheckpoint(checkpoint);
  file.Write(bytes.data(), bytes.size());
}

// A pipe would hang a save, and a device would lose it.
void CheckSavable(const fs::path& path) {
  if (std::error_code ignored; fs::is_other(path, ignored)) {
    throw std::invalid_argument("cannot save to " + path.string() +
                                ": it is not a regular file");
  }
}

}  // namespace

bool internal::IsCheckpointFile(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
    return false;
  }
  const FileDescriptor file(path, O_RDONLY);
  std::string start;
  if (file) ReadUpTo(file, path, kCheckpointMagic.size(), start);
  return start == kCheckpointMagic;
}

void SaveCheckpoint(const fs::path& path, const Checkpoint& checkpoint) {
  CheckSavable(path);
  internal::AtomicFile file(path);
  Write(checkpoint, file);
  file.Commit();
}

Checkpoint LoadCheckpoint(const fs::path& path) {
  // Size and bytes come from one descriptor, since a save may replace the file
  // at any moment. O_NONBLOCK keeps a pipe from hanging the open.
  const internal::FileDescriptor file(path, O_RDONLY | O_NONBLOCK);
  struct stat status = {};
  if (!file || fstat(file.get(), &status) != 0) FailToRead(path, errno);
  if (S_ISDIR(status.st_mode)) FailToRead(path, EISDIR);
  if (!S_ISREG(status.st_mode)) {
    internal::Reject(path.native(), "it is not a regular file");
  }
  std::string bytes;
  ReadUpTo(file, path, internal::kCheckpointHeaderSize, bytes);
  internal::CheckCheckpointHeader(bytes, status.st_size, path.native());
  ReadUpTo(file, path, status.st_size, bytes);
  return internal::DecodeCheckpoint(bytes, path.native());
}

void UpdateCheckpoint(const fs::path& path,
                      const std::function<void(Checkpoint&)>& change,
                      const UpdateOptions& options) {
  if (!change) throw std::invalid_argument("change is null");
  CheckSavable(path);
  internal::AtomicFile file(path, options.on_wait);
  Checkpoint checkpoint =
      options.create && !fs::exists(path) ? Checkpoint() : LoadCheckpoint(path);
  change(checkpoint);
  Write(checkpoint, file);
  if (options.before_commit) {
    file.Sync();
    options.before_commit();
  }
  file.Commit();
}

}  // namespace philox
