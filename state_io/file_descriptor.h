#ifndef PHILOX_STATE_IO_FILE_DESCRIPTOR_H_
#define PHILOX_STATE_IO_FILE_DESCRIPTOR_H_

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <utility>

namespace philox::internal {

// An open file, which the destructor closes.
class FileDescriptor {
 public:
  FileDescriptor() = default;
  // On failure the result is false, and errno says why.
  FileDescriptor(const std::filesystem::path& path, int flags) {
    errno = EINVAL;
    if (path.native().find('\0') != std::string::npos) return;
    number_ = open(path.c_str(), flags | O_CLOEXEC, 0666);
    // In the place of a closed standard stream, the file would get its text.
    if (*this && number_ <= STDERR_FILENO) *this = FileDescriptor(number_);
  }
  // A copy of an open descriptor.
  explicit FileDescriptor(int number)
      : number_(fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) {}
  ~FileDescriptor() {
    if (*this) close(number_);
  }

  FileDescriptor(FileDescriptor&& other) noexcept
      : number_(std::exchange(other.number_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }

  // Whether `path` leads to this very file.
  bool IsAt(const std::filesystem::path& path) const;
  // Takes the mode, owner and group of `path`, if it exists, as far as this
  // user may: only root can give a file away.
  void CopyAccessFrom(const std::filesystem::path& path) const;

 private:
  int number_ = -1;
};

}  // namespace philox::internal

#endif  // PHILOX_STATE_IO_FILE_DESCRIPTOR_H_
