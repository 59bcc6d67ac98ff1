#include "philox/state_io/atomic_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace philox {

using internal::Destination;
using internal::FileDescriptor;
using internal::WriteKind;

namespace {

namespace fs = std::filesystem;

fs::path FollowLinks(const Destination& destination) {
  // Link by link, since the last may name a file that is yet to be made.
  fs::path path = fs::absolute(destination.name);
  while (fs::is_symlink(path)) path = path.parent_path() / read_symlink(path);
  std::error_code error;
  const fs::path folder = fs::canonical(path.parent_path(), error);
  if (error) destination.Fail(error.value());
  return folder / path.filename();
}

// A file system that has no such sync has done all that it can.
bool SyncIfSupported(const FileDescriptor& file) {
  return fsync(file.get()) == 0 || errno == EINVAL || errno == ENOSYS ||
         errno == EOPNOTSUPP;
}

}  // namespace

AtomicFile::AtomicFile(fs::path path, WaitOptions wait, WriteKind kind)
    : destination_{std::move(path), std::move(wait)} {
  const fs::path& name = destination_.name;
  if (name.native().find('\0') != std::string::npos) destination_.Fail(EINVAL);
  struct stat old = {};
  const bool exists = stat(name.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) destination_.Fail(errno);
  if (exists && !S_ISREG(old.st_mode)) {
    // Opening a pipe waits for its reader.
    const auto open_stream = [&] {
      stream_ = FileDescriptor(name, O_WRONLY);
      return stream_.get();
    };
    if (destination_.Await(open_stream) < 0) destination_.Fail(errno);
    return;
  }
  if (!name.has_filename()) destination_.Fail(ENOENT);
  // A rename would replace a file that its owner has made read-only.
  if (exists && access(name.c_str(), W_OK) != 0) destination_.Fail(errno);
  destination_.file = FollowLinks(destination_);
  lock_.emplace(destination_);
  // The draft comes first, so that a folder which takes no new file is not
  // reported as a lock that is missing.
  draft_.emplace(destination_, kind);
  if (kind == WriteKind::kUpdate && exists && lock_->error() != 0) {
    destination_.Fail(lock_->error(),
                      "an update needs the lock on " + lock_->path().string() +
                          "; remove that file if it is a dead run's, or keep "
                          "the state on a file system that has flock");
  }
}

AtomicFile::AtomicFile(fs::path path, int descriptor, WaitOptions wait)
    : destination_{std::move(path), std::move(wait)}, stream_(descriptor) {
  if (!stream_) destination_.Fail(errno);
}

void AtomicFile::ExpectSize(uintmax_t bytes) const {
  struct statvfs disk = {};
  // Some file systems do not report their size.
  if (draft_ && fstatvfs(draft_->file().get(), &disk) == 0 &&
      disk.f_blocks != 0 && uintmax_t{disk.f_bavail} * disk.f_frsize < bytes) {
    destination_.Fail(ENOSPC);
  }
}

void AtomicFile::Write(const void* data, size_t bytes) {
  const int file = (draft_ ? draft_->file() : stream_).get();
  for (const char* next = static_cast<const char*>(data); bytes != 0;) {
    const auto write_some = [&] { return write(file, next, bytes); };
    // Only a stream waits, for its reader. A draft's writer holds the lock, so
    // a signal handler that ran here could not save the file itself.
    const ssize_t written =
        draft_ ? write_some() : destination_.Await(write_some);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) Fail(errno);
    next += written;
    bytes -= written;
  }
}

void AtomicFile::Sync() {
  if (draft_ && !SyncIfSupported(draft_->file())) Fail(errno);
}

void AtomicFile::CheckNotCancelled() const {
  if (draft_) draft_->CheckNotCancelled();
}

void AtomicFile::Commit() {
  if (!draft_) return;
  Sync();
  // A folder that this user may write but not read cannot be synced.
  const FileDescriptor folder(destination_.file.parent_path(), O_RDONLY);
  if (!folder && errno != EACCES) Fail(errno);
  draft_->Rename();
  draft_.reset();
  lock_.reset();
  if (folder && !SyncIfSupported(folder)) {
    const int error = errno;
    throw std::system_error(
        error, std::generic_category(),
        destination_.name.string() +
            " was replaced, but a power cut may bring the old file back, since "
            "its folder could not be synced");
  }
}

// On NFS, a write to a draft that another machine has removed fails too.
void AtomicFile::Fail(int error) const {
  CheckNotCancelled();
  destination_.Fail(error);
}

}  // namespace philox
