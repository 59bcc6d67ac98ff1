// Writes a file so that, after a crash or a full disk, it is the old one or
// the new one.

#ifndef PHILOX_STATE_IO_ATOMIC_FILE_H_
#define PHILOX_STATE_IO_ATOMIC_FILE_H_

#include <cstddef>
#include <filesystem>

namespace philox::internal {

// Bytes go to a temporary file beside `path`, which Commit() renames. A device
// or a pipe cannot be replaced, and is written directly. Failures throw
// std::system_error, which names the file.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  // Without a Commit(), leaves no trace.
  ~AtomicFile();

  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  // Fails at once if the disk has no room for `bytes`.
  void ExpectSize(uintmax_t bytes) const;
  void Write(const void* data, size_t bytes);
  // Returns once the file and its name are on the disk.
  void Commit();

 private:
  [[noreturn]] void Fail(int error) const;

  std::filesystem::path path_;       // As the caller named it.
  std::filesystem::path target_;     // With links followed.
  std::filesystem::path temporary_;  // Empty if there is none.
  int descriptor_ = -1;
};

}  // namespace philox::internal

#endif  // PHILOX_STATE_IO_ATOMIC_FILE_H_
