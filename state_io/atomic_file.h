// Writes a file so that, after a crash or a full disk, it is the old one or
// the new one.

#ifndef PHILOX_STATE_IO_ATOMIC_FILE_H_
#define PHILOX_STATE_IO_ATOMIC_FILE_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>

#include "philox/state_io/file_descriptor.h"

namespace philox::internal {

// Bytes go to a draft beside `path`, which Commit() renames. The draft has a
// fixed name and is locked, so writers of one path take turns: nobody replaces
// the file between this object's construction and its Commit().
//
// A device or a pipe cannot be replaced, and is written directly. Failures
// throw std::system_error, which names the file.
class AtomicFile {
 public:
  // Calls `on_wait` if it has to wait for another writer.
  explicit AtomicFile(std::filesystem::path path,
                      std::function<void()> on_wait = nullptr);
  // Writes directly to an open descriptor, which errors call `path`.
  AtomicFile(std::filesystem::path path, int descriptor);
  // Without a Commit(), leaves no trace.
  ~AtomicFile();

  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  // Fails at once if the disk has no room for `bytes`.
  void ExpectSize(uintmax_t bytes) const;
  void Write(const void* data, size_t bytes);
  // Puts the draft on the disk, so that a Commit() has little left to fail.
  void Sync();
  // Returns once the file and its name are on the disk.
  void Commit();

 private:
  // False if another writer got in the way.
  bool TryToClaimDraft(std::function<void()>& on_wait);
  void Release();
  [[noreturn]] void Fail(int error) const;

  std::filesystem::path path_;    // As the caller named it.
  std::filesystem::path target_;  // With links followed.
  std::filesystem::path draft_;   // Empty if there is none.
  FileDescriptor file_;
};

}  // namespace philox::internal

#endif  // PHILOX_STATE_IO_ATOMIC_FILE_H_
