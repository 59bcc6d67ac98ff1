#include "tests/state_io/mock_file_system.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdarg>

namespace philox::test {
namespace {

int Answer(int error) {
  errno = error;
  return error == 0 ? 0 : -1;
}

}  // namespace

MockFileSystem mock_file_system;

// The linker's --wrap=f sends calls of f to __wrap_f, and of __real_f to f.
int RealFlock(int file, int operation) __asm__("__real_flock");
int MockFlock(int file, int operation) __asm__("__wrap_flock");
int RealFcntl(int file, int command, ...) __asm__("__real_fcntl");
int MockFcntl(int file, int command, ...) __asm__("__wrap_fcntl");
int RealFsync(int file) __asm__("__real_fsync");
int MockFsync(int file) __asm__("__wrap_fsync");

int MockFlock(int file, int operation) {
  const auto& mock = mock_file_system.flock;
  return mock ? Answer(*mock) : RealFlock(file, operation);
}

int MockFcntl(int file, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void* const argument = va_arg(rest, void*);
  va_end(rest);
  const auto& mock = mock_file_system.record_lock;
  const bool locks = command == F_OFD_SETLK || command == F_OFD_SETLKW;
  return mock && locks ? Answer(*mock) : RealFcntl(file, command, argument);
}

int MockFsync(int file) {
  const auto& mock = mock_file_system.folder_sync;
  struct stat status = {};
  const bool folder = fstat(file, &status) == 0 && S_ISDIR(status.st_mode);
  return mock && folder ? Answer(*mock) : RealFsync(file);
}

}  // namespace philox::test
