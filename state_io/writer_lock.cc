#include "philox/state_io/writer_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <utility>

namespace philox {

using internal::Destination;
using internal::FileDescriptor;

namespace {

namespace fs = std::filesystem;

// This thread's locks form a list, newest first. A container here would be
// destroyed too soon for a save from an exit handler.
thread_local WriterLock* newest_lock = nullptr;

// Every release must use this name, or its writers would not wait for another
// release's. The cut keeps it within the 255 bytes that a name may have.
fs::path LockPathOf(const fs::path& file) {
  return file.parent_path() /
         ("." + file.filename().string().substr(0, 240) + ".draft");
}

// NFS locks only a file that is open for writing. Other file systems take one
// that is open for reading, which may be all that another user's file allows.
FileDescriptor OpenExisting(const fs::path& path) {
  constexpr int kFlags = O_NOFOLLOW | O_NONBLOCK;
  FileDescriptor file(path, O_WRONLY | kFlags);
  if (!file && errno == EACCES) file = FileDescriptor(path, O_RDONLY | kFlags);
  return file;
}

}  // namespace

WriterLock::WriterLock(Destination& destination)
    : path_(LockPathOf(destination.file)), process_(getpid()) {
  if (IsHeldByThisThread(path_)) {
    destination.Fail(EDEADLK,
                     "this thread is already writing it; inside an update, "
                     "change the checkpoint that the callback is given");
  }
  error_ = Acquire(destination);
  older_ = std::exchange(newest_lock, this);
}

WriterLock::~WriterLock() {
  WriterLock** link = &newest_lock;
  while (*link != this) link = &(*link)->older_;
  *link = older_;
  if (error_ != 0) return;
  if (file_.IsAt(path_)) unlink(path_.c_str());
  // Closing is not enough if a forked child has the descriptor too.
  flock(file_.get(), LOCK_UN);
}

bool WriterLock::IsHeldByThisThread(const fs::path& path) {
  for (auto* lock = newest_lock; lock != nullptr; lock = lock->older_) {
    // A forked child inherits the list, but may wait for its parent.
    if (lock->process_ != getpid()) continue;
    if (lock->path_ == path || lock->file_.IsAt(path)) return true;
  }
  return false;
}

int WriterLock::Acquire(Destination& destination) {
  while (true) {
    file_ = FileDescriptor(path_, O_WRONLY | O_CREAT | O_EXCL);
    const bool created = static_cast<bool>(file_);
    if (created) {
      file_.CopyAccessFrom(destination.file);
    } else {
      if (errno != EEXIST) return errno;
      file_ = OpenExisting(path_);
      if (!file_ && errno == ENOENT) continue;
      if (!file_) return errno;
    }
    int result = flock(file_.get(), LOCK_EX | LOCK_NB);
    if (result != 0 && (errno == EWOULDBLOCK || errno == EINTR)) {
      destination.AnnounceWait();
      result = destination.Await([&] { return flock(file_.get(), LOCK_EX); });
    }
    if (result != 0) {
      const int error = errno;
      file_ = FileDescriptor();
      if (created) unlink(path_.c_str());
      return error;
    }
    // Otherwise the last holder has removed this file, and its lock is void.
    if (file_.IsAt(path_)) return 0;
  }
}

}  // namespace philox
