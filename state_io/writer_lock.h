// Makes the writers of one file take turns, where the file system can.

#ifndef PHILOX_STATE_IO_WRITER_LOCK_H_
#define PHILOX_STATE_IO_WRITER_LOCK_H_

#include <sys/types.h>

#include <filesystem>

#include "philox/state_io/destination.h"
#include "philox/state_io/file_descriptor.h"

namespace philox {

// An flock on the empty file .NAME.draft, since the destination itself may not
// exist yet. The holder removes that file when it is done, and the kernel drops
// the lock of a process that dies. The thread that takes it must release it.
class WriterLock {
 public:
  // Waits for the lock. If there is none to be had, error() says why. Throws if
  // this thread has it already, and so would wait for itself.
  explicit WriterLock(internal::Destination& destination);
  ~WriterLock();

  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;

  // Whether `path` is the lock file of a write that this thread has under way.
  static bool IsHeldByThisThread(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  // An errno, or 0 if the lock is held.
  int error() const { return error_; }

 private:
  int Acquire(internal::Destination& destination);

  const std::filesystem::path path_;
  const pid_t process_;
  internal::FileDescriptor file_;
  int error_ = 0;
  WriterLock* older_ = nullptr;  // The one that this thread took before.
};

}  // namespace philox

#endif  // PHILOX_STATE_IO_WRITER_LOCK_H_
