#include "philox/state_io/atomic_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace philox::internal {
namespace {

namespace fs = std::filesystem;

// Leaves room for what a draft's name adds.
constexpr size_t kMaxStem = 240;

bool IsAt(const FileDescriptor& file, const fs::path& path) {
  struct stat opened = {};
  struct stat named = {};
  return fstat(file.get(), &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

// As far as this user may: only root can give a file away.
void CopyAccess(const struct stat& from, const FileDescriptor& to) {
  for (const uid_t owner : {from.st_uid, geteuid()}) {
    if (fchown(to.get(), owner, from.st_gid) == 0) break;
  }
  fchmod(to.get(), from.st_mode & 0777);
}

}  // namespace

AtomicFile::AtomicFile(fs::path path, std::function<void()> on_wait)
    : path_(std::move(path)) {
  struct stat old = {};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) Fail(errno);
  if (exists && !S_ISREG(old.st_mode)) {
    file_ = FileDescriptor(path_, O_WRONLY);
    if (!file_) Fail(errno);
    return;
  }
  if (!path_.has_filename()) Fail(ENOENT);
  // A rename would replace a file that its owner has made read-only.
  if (exists && access(path_.c_str(), W_OK) != 0) Fail(errno);
  // Link by link, since the last may name a file that is yet to be made.
  for (target_ = fs::absolute(path_); fs::is_symlink(target_);) {
    target_ = target_.parent_path() / fs::read_symlink(target_);
  }
  draft_ = target_.parent_path() /
           ("." + target_.filename().string().substr(0, kMaxStem) + ".draft");
  while (!TryToClaimDraft(on_wait)) {
  }
  if (exists) CopyAccess(old, file_);
}

AtomicFile::AtomicFile(fs::path path, int descriptor)
    : path_(std::move(path)), file_(descriptor) {
  if (!file_) Fail(errno);
}

// The lock is on the draft and not on the file, which may not exist yet. Only
// the lock's holder renames or removes a draft, and the kernel drops the lock
// of a process that dies.
bool AtomicFile::TryToClaimDraft(std::function<void()>& on_wait) {
  file_ = FileDescriptor(draft_, O_WRONLY | O_CREAT | O_EXCL);
  const bool ours = static_cast<bool>(file_);
  if (!ours) {
    if (errno != EEXIST) Fail(errno);
    file_ = FileDescriptor(draft_, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
    if (!file_ && errno == ENOENT) return false;
    if (!file_) Fail(errno);
  }
  for (int flags = LOCK_EX | LOCK_NB; flock(file_.get(), flags) != 0;
       flags = LOCK_EX) {
    if (errno != EWOULDBLOCK && errno != EINTR) Fail(errno);
    if (on_wait) std::exchange(on_wait, nullptr)();
  }
  // The writer before us has committed this draft, or given it up.
  if (!IsAt(file_, draft_)) return false;
  // A killed writer left it.
  if (!ours && unlink(draft_.c_str()) != 0) Fail(errno);
  return ours;
}

AtomicFile::~AtomicFile() {
  if (draft_.empty()) return;
  unlink(draft_.c_str());
  Release();
}

void AtomicFile::Release() {
  draft_.clear();
  // Closing is not enough if a forked child has the descriptor too.
  flock(file_.get(), LOCK_UN);
  file_ = FileDescriptor();
}

void AtomicFile::ExpectSize(uintmax_t bytes) const {
  if (!draft_.empty() && fs::space(draft_).available < bytes) Fail(ENOSPC);
}

void AtomicFile::Write(const void* data, size_t bytes) {
  for (const char* next = static_cast<const char*>(data); bytes != 0;) {
    const ssize_t written = write(file_.get(), next, bytes);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) Fail(errno);
    next += written;
    bytes -= written;
  }
}

void AtomicFile::Sync() {
  if (!draft_.empty() && fsync(file_.get()) != 0) Fail(errno);
}

void AtomicFile::Commit() {
  if (draft_.empty()) return;
  Sync();
  const FileDescriptor folder(target_.parent_path(), O_RDONLY);
  if (!folder || rename(draft_.c_str(), target_.c_str()) != 0) Fail(errno);
  Release();
  if (fsync(folder.get()) != 0) Fail(errno);
}

void AtomicFile::Fail(int error) const {
  throw std::system_error(error, std::generic_category(),
                          "cannot write " + path_.string());
}

}  // namespace philox::internal
