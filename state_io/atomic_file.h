// Writes a file so that, after a crash or a full disk, it is the old one or
// the new one.

#ifndef PHILOX_STATE_IO_ATOMIC_FILE_H_
#define PHILOX_STATE_IO_ATOMIC_FILE_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "philox/state_io/destination.h"
#include "philox/state_io/draft.h"
#include "philox/state_io/file_descriptor.h"
#include "philox/state_io/wait_options.h"
#include "philox/state_io/writer_lock.h"

namespace philox {

// Bytes go to a Draft beside `path`, which Commit() renames. A WriterLock makes
// the writers of one path take turns. Where there is no lock to be had, a save
// goes ahead without it, and an update of an existing file is refused. Without
// a Commit(), no trace is left.
//
// A device or a pipe cannot be replaced, and is written directly. Failures
// throw std::system_error, which names the file.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path, WaitOptions wait = {},
                      internal::WriteKind kind = internal::WriteKind::kSave);
  // Writes directly to an open descriptor, which errors call `path`.
  AtomicFile(std::filesystem::path path, int descriptor, WaitOptions wait);

  const internal::Destination& destination() const { return destination_; }

  // Fails at once if the disk has no room for `bytes`.
  void ExpectSize(uintmax_t bytes) const;
  void Write(const void* data, size_t bytes);
  // Puts the draft on the disk, so that a Commit() has little left to fail.
  void Sync();
  // Fails at once if another writer has doomed the Commit().
  void CheckNotCancelled() const;
  // Returns once the file and its name are on the disk. If it throws after the
  // file was replaced, the message says so.
  void Commit();

 private:
  [[noreturn]] void Fail(int error) const;

  internal::Destination destination_;
  internal::FileDescriptor
      stream_;  // A device or a pipe, in place of a lock and draft.
  std::optional<WriterLock> lock_;
  std::optional<internal::Draft> draft_;
};

}  // namespace philox

#endif  // PHILOX_STATE_IO_ATOMIC_FILE_H_
