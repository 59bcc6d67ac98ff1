#include "philox/state_io/file_descriptor.h"

#include <sys/stat.h>
#include <unistd.h>

#include <initializer_list>

namespace philox::internal {

bool FileDescriptor::IsAt(const std::filesystem::path& path) const {
  struct stat opened = {};
  struct stat named = {};
  return fstat(number_, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

void FileDescriptor::CopyAccessFrom(const std::filesystem::path& path) const {
  struct stat from = {};
  if (stat(path.c_str(), &from) != 0) return;
  for (const uid_t owner : {from.st_uid, geteuid()}) {
    if (fchown(number_, owner, from.st_gid) == 0) break;
  }
  fchmod(number_, from.st_mode & 0777);
}

}  // namespace philox::internal
