#include "philox/state_io/checkpoint_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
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

}  // namespace

void SaveCheckpoint(const fs::path& path, const Checkpoint& checkpoint) {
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
  // Opening a pipe to write would hang. Loading it says what is wrong.
  if (std::error_code ignored; fs::is_other(path, ignored)) {
    LoadCheckpoint(path);
  }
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
