#include "philox/state_io/atomic_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <string>
#include <system_error>
#include <utility>

namespace philox::internal {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
  struct stat old = {};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) Fail(errno);
    return;
  }
  if (!path_.has_filename()) Fail(ENOENT);
  // A rename would replace a file that its owner has made read-only.
  if (exists && access(path_.c_str(), W_OK) != 0) Fail(errno);
  target_ = exists ? fs::canonical(path_) : fs::absolute(path_);
  temporary_ = target_.parent_path() /
               (".philox-" + std::to_string(std::random_device()()) + ".tmp");
  descriptor_ =
      open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) Fail(errno);
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::ExpectSize(uintmax_t bytes) const {
  if (!temporary_.empty() && fs::space(temporary_).available < bytes) {
    Fail(ENOSPC);
  }
}

void AtomicFile::Write(const void* data, size_t bytes) {
  for (const char* next = static_cast<const char*>(data); bytes != 0;) {
    const ssize_t written = write(descriptor_, next, bytes);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) Fail(errno);
    next += written;
    bytes -= written;
  }
}

void AtomicFile::Commit() {
  if (temporary_.empty()) return;
  if (fsync(descriptor_) != 0) Fail(errno);
  if (close(std::exchange(descriptor_, -1)) != 0) Fail(errno);
  if (rename(temporary_.c_str(), target_.c_str()) != 0) Fail(errno);
  temporary_.clear();
  descriptor_ = open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0 || fsync(descriptor_) != 0) Fail(errno);
}

void AtomicFile::Fail(int error) const {
  throw std::system_error(error, std::generic_category(),
                          "cannot write " + path_.string());
}

}  // namespace philox::internal
