#include "philox/state_io/draft.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <cerrno>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "philox/entropy.h"

namespace philox::internal {
namespace {

namespace fs = std::filesystem;

// A draft is named .NAME.SCOPE-RANDOM.draft, or .NAME.SCOPE-RANDOM.update.
// SCOPE and RANDOM have 16 hexadecimal digits each.
constexpr size_t kIdSize = 16 + 1 + 16;
constexpr std::string_view kSaveSuffix = ".draft";
constexpr std::string_view kUpdateSuffix = ".update";
// The scope of a draft that has no lock to show.
constexpr std::string_view kNoScope = "0000000000000000";

constexpr time_t kWeek = 7 * 24 * 60 * 60;

std::string Hex(uint64_t value) {
  char digits[17];
  std::snprintf(digits, sizeof(digits), "%016" PRIx64, value);
  return digits;
}

// A name that would leave no room for the rest is replaced by its hash.
std::string PrefixOf(const fs::path& file) {
  std::string name = file.filename();
  if (name.size() > 100) name = Hex(XXH3_64bits(name.data(), name.size()));
  return "." + name + ".";
}

// Identifies this boot of this machine, and the mount that holds `folder`.
std::string ScopeOf(const fs::path& folder) {
  const FileDescriptor file("/proc/sys/kernel/random/boot_id", O_RDONLY);
  char boot[36];
  struct stat status = {};
  if (read(file.get(), boot, sizeof(boot)) != sizeof(boot) ||
      stat(folder.c_str(), &status) != 0) {
    return std::string(kNoScope);
  }
  return Hex(XXH3_64bits_withSeed(boot, sizeof(boot), status.st_dev));
}

// These locks belong to the open file, so they tell threads apart too.
int SetRecordLock(const FileDescriptor& file, int command, int16_t type) {
  struct flock whole_file = {};
  whole_file.l_type = type;
  return fcntl(file.get(), command, &whole_file);
}

// A look at a draft's sign of life. If the draft is unlocked, it stays so while
// this object lives, and a writer that has only just created it tries again.
struct Probe {
  explicit Probe(const fs::path& draft)
      : file(draft, O_RDONLY | O_NOFOLLOW | O_NONBLOCK),
        unlocked(SetRecordLock(file, F_OFD_SETLK, F_RDLCK) == 0),
        locked(!unlocked && errno == EAGAIN) {}
  // Closing is not enough if another thread has forked meanwhile.
  ~Probe() { SetRecordLock(file, F_OFD_SETLK, F_UNLCK); }

  FileDescriptor file;
  // Both are false if there is no telling.
  bool unlocked;
  bool locked;
};

// Both times come from the file system, whose clock may not be this machine's.
bool IsAWeekOlder(const fs::path& path, const FileDescriptor& fresh) {
  struct stat then = {};
  struct stat now = {};
  return lstat(path.c_str(), &then) == 0 && fstat(fresh.get(), &now) == 0 &&
         now.st_mtime - then.st_mtime > kWeek;
}

bool IsGone(const fs::path& path) {
  return access(path.c_str(), F_OK) != 0 && errno == ENOENT;
}

}  // namespace

Draft::Draft(Destination& destination, WriteKind kind)
    : destination_(destination),
      kind_(kind),
      prefix_(PrefixOf(destination.file)),
      scope_(ScopeOf(destination.file.parent_path())) {
  while (true) {
    while (!TryToCreate()) own_.Discard();
    const FileDescriptor rival = Sweep();
    if (!rival) break;
    // With our draft in sight, the rival might wait for us in turn.
    own_.Discard();
    destination.AnnounceWait();
    const auto outlast = [&] {
      return SetRecordLock(rival, F_OFD_SETLKW, F_RDLCK);
    };
    if (destination.Await(outlast) != 0) destination.Fail(errno);
  }
  own_.file.CopyAccessFrom(destination.file);
}

void Draft::OwnFile::Discard() {
  if (!path.empty()) unlink(path.c_str());
  path.clear();
  // Closing is not enough if a forked child has the descriptor too.
  SetRecordLock(file, F_OFD_SETLK, F_UNLCK);
  file = FileDescriptor();
}

bool Draft::TryToCreate() {
  std::string name = prefix_ + scope_ + "-" + Hex(State::FromEntropy().key);
  name += kind_ == WriteKind::kUpdate ? kUpdateSuffix : kSaveSuffix;
  const fs::path path = destination_.file.parent_path() / name;
  own_.file = FileDescriptor(path, O_WRONLY | O_CREAT | O_EXCL);
  if (!own_.file) destination_.Fail(errno);
  own_.path = path;
  // Another writer may have swept the draft before it was locked.
  if (SetRecordLock(own_.file, F_OFD_SETLK, F_WRLCK) != 0 && errno == EAGAIN) {
    return false;
  }
  if (IsGone(path)) return false;
  if (scope_ == kNoScope || Probe(path).locked) return true;
  // Locks do not work here, so the name must not promise one.
  scope_ = kNoScope;
  return false;
}

FileDescriptor Draft::Sweep() const {
  std::error_code error;
  for (fs::directory_iterator entry(own_.path.parent_path(), error), end;
       entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.rfind(prefix_, 0) != 0 || entry->path() == own_.path) continue;
    const std::string_view rest = std::string_view(name).substr(prefix_.size());
    if (rest.find_first_not_of("0123456789abcdef-") != kIdSize) continue;
    const std::string_view suffix = rest.substr(kIdSize);
    if (suffix != kSaveSuffix && suffix != kUpdateSuffix) continue;
    FileDescriptor rival = Inspect(
        entry->path(),
        /*in_scope=*/scope_ != kNoScope && rest.rfind(scope_, 0) == 0,
        /*is_rival=*/kind_ == WriteKind::kUpdate && suffix == kUpdateSuffix);
    if (rival) return rival;
  }
  // In a folder that may not be listed, an update has only its WriterLock.
  if (error && error.value() != EACCES && kind_ == WriteKind::kUpdate) {
    destination_.Fail(error.value());
  }
  return {};
}

FileDescriptor Draft::Inspect(const fs::path& other, bool in_scope,
                              bool is_rival) const {
  Probe probe(other);
  if (probe.locked) return is_rival ? std::move(probe.file) : FileDescriptor();
  if ((in_scope && probe.unlocked) || IsAWeekOlder(other, own_.file)) {
    unlink(other.c_str());  // One that must stay does no harm.
  } else if (is_rival && unlink(other.c_str()) != 0 && errno != ENOENT) {
    const int error = errno;
    destination_.Fail(error,
                      "another writer may be updating it; if none is, "
                      "have the owner remove " +
                          other.string());
  }
  return {};
}

void Draft::CheckNotCancelled() const {
  if (IsGone(own_.path)) {
    destination_.Fail(ECANCELED,
                      "another writer removed this one's draft, as happens "
                      "where locks do not reach every machine; discard what "
                      "was drawn and try again, or give each machine a file");
  }
}

void Draft::Rename() {
  if (rename(own_.path.c_str(), destination_.file.c_str()) != 0) {
    const int error = errno;
    CheckNotCancelled();
    destination_.Fail(error);
  }
  own_.path.clear();
}

}  // namespace philox::internal
